// The kit's pages, from the data that contents.py gathers.

#import "elements.typ": *

#let foot(words) = context text(8.5pt, faint)[#words #h(1fr) #counter(page).display()]

#set document(title: data.title)
#set text(font: "Libertinus Serif", size: 10.5pt, fill: ink, lang: data.lang)
#set par(leading: 0.55em, spacing: 0.85em)
#set list(marker: text(accent, "•"), spacing: 0.7em)
#set enum(spacing: 0.7em)
#set page(
  width: data.size.at(0) * 1mm,
  height: data.size.at(1) * 1mm,
  margin: (x: 15mm, top: 14mm, bottom: 19mm),
  footer: foot(data.credit),
)
#show heading.where(level: 2): set text(14pt, accent)
#show heading.where(level: 2): set block(above: 1.25em, below: 0.65em)
#show heading.where(level: 3): set text(11.5pt)
#show heading.where(level: 3): set block(above: 1.1em, below: 0.6em)
// A name without spaces may break anywhere, or it would run off the page.
#show regex("\S{24,}"): word => word.text.clusters().map(box).join()

#let page-range((first, last)) = context {
  let last = if last == none { counter(page).final().first() } else { last }
  if first == last [#first] else [#first–#last]
}

#let cover(it) = page(grid(
  rows: (auto, 1fr, auto),
  columns: 100%,
  row-gutter: 6mm,
  align(center, {
    text(50pt, accent, weight: "bold", tracking: 0.1em, "TAULINOR")
    block(above: 5mm, text(14pt, emph(it.tagline)))
    block(above: 3.5mm, text(14pt, it.author))
    block(above: 5mm, stack(dir: ltr, spacing: 6mm, ..it.emblems.map(svg.with(width: 11mm))))
  }),
  whole(it.board, 100%),
  {
    align(center, text(faint)[#it.edition \ #it.provisional])
    table(
      columns: (auto, auto, 1fr),
      inset: (x: 2.5mm, y: 1.5mm),
      stroke: (_, row) => (bottom: if row == 0 { 0.8pt + accent } else { hairline }),
      table.header(..it.head.map(strong)),
      ..it.parts.map(((pages, part, how)) => (page-range(pages), part, how)).flatten(),
    )
    aside(led(it.scale))
    align(center, pad(top: 2mm, ruler))
  },
))

#let assembly(it) = page(grid(
  rows: (auto, 1fr),
  columns: 100%,
  row-gutter: 6mm,
  {
    masthead(it.title)
    set text(12pt)
    par(it.size)
    if it.steps.len() > 1 { enum(..it.steps) } else { it.steps.first() }
  },
  whole(it.map, 100%),
))

#let aid(it) = page(one-page({
  show "†": none // the booklet says which rules are rulings
  masthead(it.title)
  set text(11pt)
  par[#it.start \ #led(it.last)]
  table(
    columns: (auto, 1fr),
    inset: (x: 2mm, y: 2mm),
    stroke: (x: none, y: hairline),
    fill: (column, _) => if column == 0 { shade },
    align: horizon,
    ..it.phases.map(((letter, title, lines)) => (
      text(11.5pt, phase(letter, title)),
      lines.map(led).join(linebreak()),
    )).flatten(),
  )
  set text(10pt)
  v(1mm)
  legend(it.fields, size: 10mm, across: 3, gap: 2mm)
  v(2mm)
  grid(columns: (1fr, 1fr), column-gutter: 8mm, row-gutter: 5mm, ..it.nations.map(nation))
  text(faint, it.foot)
}))

#let booklet(it) = page(columns: 2, footer: foot(it.foot), {
  set text(10pt, costs: (hyphenation: 400%, runt: 400%))
  place(top, scope: "parent", float: true, clearance: 6mm, masthead(it.title))
  set par(justify: true)
  show "†": mark => text(accent, super(typographic: false, size: 0.8em, mark))
  for (kind, content) in it.blocks { blocks.at(kind)(content) }
  context [#metadata(here().page()) <pages>]
})

#let feedback(it) = page({
  let (blank, tick) = (box(width: 1fr, stroke: (bottom: hairline)), box(square(size: 3.5mm, stroke: 0.5pt + ink)))
  masthead(it.title)
  text(faint, it.edition)
  v(3mm)
  grid(columns: (1fr,) * 3, column-gutter: 6mm, ..it.facts.map(fact => [#fact #blank]))
  table(
    columns: (2fr, 2fr, 1fr, auto, auto),
    rows: (auto,) + (9mm,) * 4,
    stroke: hairline,
    align: horizon,
    ..it.players.map(strong),
    ..([], [], [], align(center, tick), align(center, tick)) * 4,
  )
  par[#strong(it.endings.first()) #for ending in it.endings.slice(1) [#h(1fr) #tick #ending]]
  v(2mm)
  grid(
    columns: (1fr, auto, auto, auto),
    column-gutter: 3mm,
    row-gutter: 4mm,
    ..it.scales.map(words => (words, text(faint, it.ends.first()), ((tick,) * 5).join(h(3mm)), text(faint, it.ends.last()))).flatten(),
  )
  for question in it.questions { v(3mm); strong(question); v(1fr); line(length: 100%, stroke: hairline) }
})

#let sell-sheet(it) = page(one-page({
  show "†": none
  align(center, {
    text(44pt, accent, weight: "bold", tracking: 0.1em, "TAULINOR")
    block(above: 4mm, text(13pt, it.author))
  })
  aside(align(center, text(14pt, strong(it.facts.join("   ·   ")))))
  grid(
    columns: (1fr, 72mm),
    column-gutter: 5mm,
    align: horizon,
    whole(it.board, 100mm), grid(columns: 2, gutter: 2mm, ..it.cards.map(svg.with(width: 35mm))),
  )
  block(above: 8mm, below: 8mm, text(13pt, par(it.pitch)))
  grid(columns: (3fr, 2fr), column-gutter: 8mm, ..it.columns.map(sections => for (title, lines) in sections {
    heading(level: 2, title)
    list(..lines.map(led))
  }))
  block(above: 10mm, text(9pt, faint, it.foot))
}))

#if "sheets" in data { for sheet in data.sheets { true-size(sheet) } } else if "sell" in data {
  sell-sheet(data.sell)
} else {
  cover(data.cover)
  assembly(data.assembly)
  for sheet in data.one-sided { true-size(sheet) }
  feedback(data.feedback)
  for _ in range(data.aid.copies) { aid(data.aid) }
  for sheet in data.cards { true-size(sheet) }
  booklet(data.rules)
}
