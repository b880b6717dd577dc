"""What all widgets are built from.

Each job has one mechanism:

- A control's `data-do="save"` runs the method marked `@on("save")`, and then the widget draws
  itself from its state. The browser drops a double click, and a repeat of an unanswered command.
- Markup is `markupsafe.Markup`, and any other string is escaped. A `Surface` changes only the
  elements that differ, so menus, focus and typing survive.
- A `Document` has the undo history, the file, and a draft that is written at every change. The
  `FileBar` is its controls. Whatever a page keeps in its `Choices` outlasts a reload.
- A `DesignView` takes each of its two documents from another widget, or has its own. After every
  command, all designs follow their documents and redraw their views.
- `progress` draws any task, and `changed_parts` says whether a result is stale.
- `Notices` shows and logs each error, and `wait()` raises it.
- A `Still` is the picture for a reader without a kernel.
"""
