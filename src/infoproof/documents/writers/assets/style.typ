#let accent = rgb("#24578a")
#let muted = rgb("#5c5c5c")
#let verdict-colours = (
  proved: rgb("#1d6b41"), rounded: rgb("#1d6b41"), refuted: rgb("#b02a2e"), error: rgb("#b02a2e"),
  unknown: rgb("#8a5a00"), skipped: muted,
)
#let width-of(body) = measure(body).width

// The Hangul fonts have one weight and no italic, so emphasis is sans serif and bold is also stroked.
#let sans-hangul(body, weight: 0em) = {
  show regex("\p{Hangul}+"): it => context text(
    font: "Noto Sans KR", stroke: if weight > 0em { weight + text.fill }, it,
  )
  body
}

#let running-head = context {
  let chapters = query(heading.where(level: 1, outlined: true)).filter(it => it.location().page() <= here().page())
  if chapters.len() > 0 and chapters.last().location().page() < here().page() {
    let chapter = chapters.last()
    text(size: 9pt, fill: muted)[#(chapter.numbering)()#h(1em)#chapter.body]
  }
}

#let manuscript(lang, plain-title, title, subtitle, preface, contents, body) = {
  let is-book = contents != none
  set document(title: plain-title)
  set page(paper: "a4", margin: (x: 28mm, y: 25mm), numbering: "1", header: if is-book { running-head })
  set text(font: ("New Computer Modern", "Noto Serif KR", "Libertinus Serif"), size: 10.5pt, lang: lang)
  // Lines grow to hold their fractions.
  set text(top-edge: 0.75em, bottom-edge: -0.25em)
  set par(justify: true, leading: if lang == "ko" { 0.6em } else { 0.34em }, spacing: 0.95em)
  set list(indent: 0.8em, spacing: 0.6em)
  set enum(indent: 0.8em, spacing: 0.6em)
  show math.equation: set text(font: ("New Computer Modern Math", "Noto Serif KR", "New Computer Modern"))
  show raw: set text(font: ("DejaVu Sans Mono", "Noto Sans KR"))
  show raw.where(block: true): set par(justify: false)
  show raw.where(block: true): block.with(width: 100%, fill: luma(246), inset: 8pt, radius: 2pt)
  show regex("[!-~]{24,}"): it => it.text.clusters().map(box).join()
  show regex("\w'"): it => it.text.replace("'", "’")
  show link: set text(fill: accent)
  show strong: sans-hangul.with(weight: 0.025em)
  show emph: sans-hangul
  show heading: it => {
    let depth = it.level - int(is-book)
    set text(size: (19pt, 13pt, 11pt).at(depth, default: 11pt), hyphenate: false)
    set par(justify: false, leading: 0.3em)
    let number = if it.numbering != none { text(fill: accent, (it.numbering)()) + h(0.8em) }
    block(above: 1.5em, below: if depth == 0 { 1.1em } else { 0.85em }, sticky: true, strong(number + it.body))
  }
  show outline.entry.where(level: 1): set outline.entry(fill: none)
  show outline.entry.where(level: 1): it => block(above: 1.1em, strong(it))

  let titles(size, rule) = {
    set par(justify: false, leading: 0.3em)
    block(text(size: size, hyphenate: false, strong(title)))
    rule
    if subtitle != none { block(text(size: 0.5 * size + 2pt, fill: muted, subtitle)) }
  }
  if is-book {
    page(numbering: none, v(28%) + titles(28pt, line(length: 100%, stroke: 1pt + accent)) + v(1fr) + preface)
    outline(title: contents, depth: 2)
  } else if title != none {
    titles(18pt, none)
    v(0.6em)
  }
  body
}

#let verdict(name, sign, word) = text(fill: verdict-colours.at(name), box[#sign #strong(word)])

// A problem stays on the page of its solution.
#let statement(anchor, kind, name, standing, body) = block(sticky: kind == "problem", layout(page => {
  let is-result = kind in ("theorem", "lemma", "corollary")
  let whole = {
    block(sticky: true, below: 0.75em, width: 100%, grid(
      columns: (1fr, auto), column-gutter: 1em, align: bottom,
      par(justify: false, anchor + name), text(size: 8.5pt, fill: muted, standing),
    ))
    body
  }
  block(
    width: 100%, inset: (left: 10pt, right: if is-result { 10pt } else { 0pt }, y: if is-result { 8pt } else { 3pt }),
    fill: if is-result { rgb("#f1f5fa") }, stroke: (left: 1.5pt + if is-result { accent } else { luma(200) }),
    breakable: measure(whole, width: page.width).height > 150pt, whole,
  )
}))

#let finished = h(1fr) + sym.wj + box(inset: (left: 0.5em), $square$)

// Typst breaks a line of mathematics only after signs and relations, so in a long list the commas pose as relations.
#let long(formula) = {
  show ",": it => h(0.05em) + math.class("relation", it)
  formula
}

// Displays are paragraphs of inline mathematics, so that a long one breaks between its terms.
#let large(body) = {
  show math.equation: it => if it.has("label") { it } else [$display(#it.body)$<large>]
  set par(justify: false, hanging-indent: 2.5em, leading: 0.6em)
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  body
}

#let displayed(number, formula) = block(width: 100%, above: 1em, below: 1em, layout(page => {
  let margin = if number == none { 0pt } else { width-of(number) + 8pt }
  let fits = width-of(large(formula)) <= page.width - 2 * margin
  grid(
    columns: (if fits { margin } else { 0pt }, 1fr, margin),
    align: (left, if fits { center } else { left }, right + horizon),
    none, large(par(formula)), number,
  )
}))

// Each step is (relation, term, reason). Reasons stand beside the terms if there is room, and else below them.
#let chain(number, start, steps) = block(width: 100%, above: 1.1em, below: 1.3em, layout(page => {
  let note(reason) = text(size: 9pt, fill: muted, reason)
  let sides = steps.map(((relation, term, _)) => [#h(0.28em)#relation#h(0.28em)#term])
  let reach = calc.max(..sides.map(side => width-of(large(side))))
  let notes = calc.min(125pt, calc.max(..steps.map(step => width-of(note(step.last())))))
  let (indent, gap) = (14pt, 18pt)
  let margin = if number == none { 0pt } else { width-of(number) + 8pt }
  let free = page.width - indent - gap - margin - reach
  let lead = width-of(large(start))
  let alone = lead > 48pt and lead + notes > free
  if alone { lead = 12pt }
  let beside = notes <= free - lead
  set par(justify: false)
  set block(spacing: 0.7em)
  if alone { block(sticky: true, inset: (left: indent), large(par(start))) }
  for (k, side) in sides.enumerate() {
    let reason = steps.at(k).last()
    let first = if k == 0 and not alone { start } else { h(lead) }
    let last = if k == sides.len() - 1 { number }
    let row = if beside {
      grid(
        columns: (lead + reach + gap, 1fr, margin), align: (horizon, horizon, right + horizon),
        large(par(first + side)), par(leading: 0.35em, note(reason)), last,
      )
    } else {
      grid(
        columns: (1fr, margin), align: (left, right + horizon), row-gutter: 0.45em,
        large(par(hanging-indent: lead + 2em, first + side)), last,
        ..if reason != none { (pad(left: lead + 2em, note(reason)),) },
      )
    }
    block(breakable: reach > 3 * page.width, sticky: k == 0 and sides.len() > 1, inset: (left: indent), row)
  }
}))

#let legend(body) = if body != none { block(inset: (x: 1.5em), align(left, text(size: 9.5pt, body))) }

#let tabular(anchor, caption, widths, sides, long, header, cells, footer) = {
  block(width: 100%, above: 1.3em, below: 1.3em, breakable: long, align(center, {
    block(sticky: true, below: 0.6em, anchor + legend(caption))
    set text(size: 9.5pt)
    set par(justify: false, leading: 0.55em)
    show math.equation: set text(top-edge: 0.88em, bottom-edge: -0.38em)
    let rule(thickness) = table.hline(stroke: thickness)
    table(
      columns: widths, align: sides.map(side => side + horizon), stroke: none, inset: (x: 6pt, y: 3.1pt),
      ..if header.len() > 0 { (table.header(rule(0.8pt), ..header, rule(0.4pt)),) } else { (rule(0.8pt),) },
      ..cells, ..if footer.len() > 0 { (rule(0.4pt), ..footer) }, rule(0.8pt),
    )
  }))
}

#let picture(anchor, caption, svg, width) = block(width: 100%, above: 1.3em, below: 1.3em, breakable: false, {
  anchor
  align(center, layout(page => image(bytes(svg), format: "svg", width: calc.min(width, page.width))) + legend(caption))
})

#let fields(..pairs) = block(width: 100%, below: 1.25em, layout(page => {
  let names = pairs.pos().map(pair => width-of(pair.first()))
  let edge = calc.max(0pt, ..names.filter(width => width < 0.4 * page.width)) + 11pt
  set block(spacing: 0.55em)
  for ((name, value), width) in pairs.pos().zip(names) {
    block(par(justify: false, hanging-indent: edge, text(fill: muted, name) + h(calc.max(11pt, edge - width)) + value))
  }
}))
