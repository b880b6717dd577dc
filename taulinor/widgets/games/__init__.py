"""Playing games and stepping through them."""
