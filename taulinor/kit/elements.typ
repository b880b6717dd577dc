// What the kit's pages are made of. Every string here is shown as text, never evaluated.

#let data = json(bytes(sys.inputs.data))
#let (ink, faint, accent) = (rgb("#33291f"), rgb("#6b6051"), rgb("#4b2e83"))
#let shade = if data.ink-saving { none } else { rgb("#f7f1e0") }
#let hairline = 0.4pt + rgb("#a39578")

#let svg(source, ..options) = image(bytes(source), format: "svg", ..options)
#let whole(source, height) = svg(source, width: 100%, height: height, fit: "contain")
#let led(((lead, words))) = if lead == "" { words } else [#strong(lead) #words]

// Shrinks what would run over the page.
#let one-page(body) = layout(page => {
  let factor = 1.0
  let laid(factor) = block(width: page.width / factor, body)
  while measure(laid(factor)).height * factor > page.height { factor *= 0.95 }
  place(top + left, scale(factor * 100%, reflow: true, laid(factor)))
})

#let ruler = box(width: 100mm, height: 6mm, {
  place(line(length: 100mm, stroke: 0.5pt + ink))
  for tick in range(101) {
    let length = if calc.rem(tick, 10) == 0 { 3 } else if calc.rem(tick, 5) == 0 { 2.2 } else { 1.3 }
    place(dx: tick * 1mm, line(angle: 90deg, length: length * 1mm, stroke: 0.3pt + ink))
  }
  for cm in range(11) {
    let label = text(6.5pt, str(cm) + if cm == 10 { " cm" })
    place(dx: cm * 10mm - 6mm, dy: 3.5mm, box(width: 12mm, align(center, label)))
  }
})

#let true-size(sheet) = page(
  width: sheet.size.at(0) * 1mm,
  height: sheet.size.at(1) * 1mm,
  margin: 0mm,
  footer: none,
  {
    for (source, x, y, width, height) in sheet.pieces {
      place(dx: x * 1mm, dy: y * 1mm, svg(source, width: width * 1mm, height: height * 1mm, fit: "stretch"))
    }
    if sheet.caption != "" {
      place(bottom + left, dx: 12mm, dy: -9mm, text(9pt, faint, sheet.caption))
      place(bottom + right, dx: -14mm, dy: -7mm, ruler)
    }
  },
)

#let masthead(title) = block(width: 100%, stroke: (bottom: 1pt + accent), inset: (bottom: 3mm), {
  text(24pt, accent, weight: "bold", title)
  h(1fr)
  text(12pt, faint, tracking: 0.18em, "TAULINOR")
})

#let phase(letter, title) = {
  let colour = if shade == none { accent } else { white }
  let badge = circle(radius: 0.68em, inset: 0pt, fill: if shade != none { accent }, stroke: 0.8pt + accent, {
    align(center + horizon, text(0.9em, colour, strong(letter)))
  })
  grid(columns: 2, column-gutter: 0.45em, align: horizon, badge, strong(title))
}

#let legend(entries, size: 8mm, across: 1, gap: 1.2mm) = grid(
  columns: (size, 1fr) * across,
  column-gutter: 2mm,
  row-gutter: gap,
  align: horizon,
  ..entries.map(((icon, line)) => (svg(icon, width: size), par(justify: false, led(line)))).flatten(),
)

#let nation(it) = block(breakable: it.deck.len() + it.traits.len() > 14, above: 1.2em, {
  let colour = rgb(it.colour)
  set par(justify: false, spacing: 0.65em)
  grid(
    columns: (1.9em, 1fr),
    column-gutter: 0.5em,
    align: horizon,
    svg(it.emblem, width: 1.9em), text(1.25em, colour, strong(it.name)),
  )
  for trait in it.traits { par(led(trait)) }
  set text(0.88em)
  table(
    columns: (1fr,) + (auto,) * 5,
    align: (left,) + (center,) * 5,
    inset: (x: 0.28em, y: 0.34em),
    stroke: (_, row) => (bottom: if row == 0 { 0.7pt + colour } else { hairline }),
    table.header(..it.deck.first().map(cell => text(0.88em, faint, cell))),
    ..it.deck.slice(1).flatten(),
  )
})

#let aside(body) = block(width: 100%, fill: shade, stroke: (left: 1.5pt + accent), inset: 2.5mm, body)

// The booklet's blocks, by kind.
#let blocks = (
  heading: title => heading(level: 2, title),
  phase: ((letter, title)) => heading(level: 3, phase(letter, title)),
  text: line => par(led(line)),
  aside: line => aside(led(line)),
  bullets: lines => list(..lines.map(led)),
  steps: lines => block(breakable: false, enum(..lines.map(led))),
  legend: legend,
  nation: nation,
  specimen: ((card, numbers)) => block(breakable: false, grid(
    columns: (32mm, 1fr),
    column-gutter: 3mm,
    align: horizon,
    box(stroke: hairline, svg(card, width: 32mm)), text(0.92em, legend(numbers, size: 6mm, gap: 3.2mm)),
  )),
  turn: ((picture, title, comments)) => {
    block(breakable: false, sticky: true, above: 1.4em, { par(strong(title)); svg(picture, width: 100%) })
    for comment in comments { par(comment) }
  },
  figure: ((picture, words)) => block(breakable: false, grid(
    columns: (32mm, 1fr),
    column-gutter: 4mm,
    align: horizon,
    svg(picture, width: 32mm), par(justify: false, text(faint, emph(words))),
  )),
)
