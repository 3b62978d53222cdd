// A document as a PDF. The document arrives as data, and nothing in it is ever evaluated.
#let doc = json(bytes(sys.inputs.document))
#let compact = doc.compact
#let grey = luma(85)
#let gap = if compact { 0.55em } else { 0.95em }
#let fonts = ("New Computer Modern", "Libertinus Serif", "New Computer Modern Math")

#set document(title: doc.title)
#set page(
  paper: doc.paper,
  margin: if compact { (x: 11mm, top: 11mm, bottom: 14mm) } else { (x: 25mm, top: 22mm, bottom: 25mm) },
  columns: doc.columns,
  footer: context if counter(page).final().first() > 1 {
    align(center, text(0.85em, grey, counter(page).display("1 / 1", both: true)))
  },
)
#set columns(gutter: 6mm)
#set text(font: fonts, size: if compact { 8.6pt } else { 10.5pt }, lang: "en")
#set par(leading: if compact { 0.5em } else { 0.65em }, spacing: gap)
#show heading: set block(above: gap * 1.6, below: gap)
#show heading.where(level: 1): set text(size: if compact { 11pt } else { 13.5pt })
#show heading.where(level: 1): it => if compact { block(sticky: true, width: 100%, above: gap * 2.6, below: gap, inset: (bottom: 0.35em), stroke: (bottom: 0.6pt), it) } else { it }
#show heading.where(level: 2): set text(size: if compact { 9pt } else { 11.5pt })

// Maths: a MathML tree of (tag, attributes, text or children)
#let accents = ("¯": "\u{304}", "‾": "\u{305}", "ˆ": "\u{302}", "^": "\u{302}", "˜": "\u{303}", "~": "\u{303}", "˙": "\u{307}", "→": "\u{20d7}")
#let is-fence(node) = node.at(0) == "mo" and node.at(2) != "" and node.at(2) in "()[]{}|‖⟨⟩⌊⌋⌈⌉"
#let formula(node) = {
  let (tag, attributes, inside) = node
  if type(inside) == str {
    let single = inside.clusters().len() == 1
    if inside in ("", "\u{2061}", "\u{2062}") { return h(0.12em, weak: true) }
    if tag == "mtext" { return math.class("normal", box(text(font: fonts, inside))) }
    if tag == "mn" or not single { return math.class("normal", math.upright(inside)) }
    let glyph = [#symbol(inside)]
    return if attributes.at("mathvariant", default: "") == "normal" { math.upright(glyph) } else { glyph }
  }
  if tag == "mtable" {
    return math.mat(delim: none, align: left, ..inside.map(row => row.at(2).map(formula)))
  }
  if tag == "mspace" {
    let width = attributes.at("width", default: "").match(regex("^(-?\d*\.?\d+)em$"))
    return if width == none { [] } else { h(calc.min(float(width.captures.first()), 2) * 1em) }
  }
  let parts = ()
  for child in inside { parts.push(formula(child)) }
  let (a, b, c, ..) = parts + ([], [], [])
  if tag == "mfrac" {
    let ruled = attributes.at("linethickness", default: "") != "0"
    let fraction = if ruled { math.frac(a, b) } else { math.vec(delim: none, a, b) }
    if attributes.at("displaystyle", default: "") == "false" { math.inline(fraction) } else { fraction }
  } else if tag == "msqrt" { math.sqrt(parts.join(default: []))
  } else if tag == "mroot" { math.root(b, a)
  } else if tag in ("msub", "munder") { math.attach(a, b: b)
  } else if tag == "mover" and type(inside.last().at(2)) == str and inside.last().at(2) in accents {
    math.accent(a, accents.at(inside.last().at(2)))
  } else if tag in ("msup", "mover") {
    math.attach(a, ..if inside.last().at(2) == "′" { (tr: math.primes(1)) } else { (t: b) })
  } else if tag in ("msubsup", "munderover") { math.attach(a, b: b, t: c)
  } else if tag == "mphantom" { hide(a)
  } else if tag == "mrow" and inside.len() > 1 and is-fence(inside.first()) and (is-fence(inside.last()) or inside.at(1).at(0) == "mtable") {
    math.lr(parts.join())
  } else if parts == () { math.class("normal", [#symbol("\u{200b}")])
  } else { parts.join() }
}

// Whatever is wider than its column is shrunk to fit
#let fitted(body, room) = {
  let width = measure(body).width
  if width > room { box(scale(room / width * 100%, reflow: true, box(width: width, body))) } else { body }
}

#let inline(piece) = {
  if type(piece) == str { return piece.split("\n").map(text).join(linebreak()) }
  if type(piece) == array { return piece.map(inline).join(default: []) }
  if piece.kind == "maths" { piece.pieces.map(tree => box(math.equation(formula(tree)))).join(sym.zws)
  } else if piece.kind == "strong" { strong(inline(piece.content))
  } else if piece.kind == "emphasis" { emph(inline(piece.content))
  } else if piece.kind == "code" { text(font: "DejaVu Sans Mono", 0.82em, inline(piece.content))
  } else { text(grey, inline(piece.content)) }
}

#let equation(block-data, sticky) = {
  let indent = if compact { 0.6em } else { 1.6em }
  let (maths, label) = (block-data.maths, block-data.label)
  let has-label = label not in ("", ())
  block(breakable: maths.at("pieces", default: ()).len() > 20, sticky: sticky or (has-label and not compact), width: 100%,
    spacing: gap * 0.85, inset: (left: if has-label { 0em } else { indent }), layout(size => {
      show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
      let room = size.width - (indent * 1.5).to-absolute()
      let line = if maths.kind != "maths" { inline(maths) } else {
        maths.pieces.map(tree => fitted(box(math.equation(math.display(formula(tree)))), room)).join(sym.zws)
      }
      par(hanging-indent: indent * 1.5, if has-label { emph(inline(label) + ":") + h(0.7em) + sym.zws } + line)
    }))
}

#set table.cell(breakable: false)
#let ruled-table(block-data) = {
  let (header, rows) = (block-data.header, block-data.rows)
  let count = calc.max(header.len(), 1, ..rows.map(row => row.len()))
  let cells(row) = row.map(inline) + ([],) * (count - row.len())
  let make(size, padding) = text(size, table(
    columns: count, stroke: none, align: left + horizon, inset: (x: padding, y: if compact { 0.28em } else { 0.5em }),
    table.hline(stroke: 0.7pt),
    ..if header != () { (table.header(..cells(header), table.hline(stroke: 0.4pt)),) },
    ..rows.map(cells).flatten(),
    table.hline(stroke: 0.7pt),
  ))
  block(breakable: rows.len() > 12, width: 100%, layout(size => {
    let natural = measure(make(0.95em, 0.7em)).width
    if natural <= size.width { make(0.95em, 0.7em) }
    else if count > 8 { make(0.9em * size.width / measure(make(0.9em, 0.3em)).width, 0.3em) }
    else { make(0.85em, 0.4em) }
  }))
}

// Marks stand in the right margin, or at the end of the line where there is no margin to speak of
#let with-margin(body, note) = if note == "" { body } else if compact or doc.columns > 1 {
  body + h(1fr) + text(weight: "regular", [\[#note\]])
} else {
  place(top + right, dx: 19mm, box(width: 17mm, align(left, text(9pt, weight: "regular", [\[#note\]])))) + body
}

#let blocks(list) = for (index, each) in list.enumerate() {
  let kind = each.kind
  let leads-to-answer = list.at(index + 1, default: (:)).at("style", default: "") == "answer"
  if kind == "heading" {
    heading(level: each.level, block(width: 100%, with-margin(inline(each.text), each.margin)))
  } else if kind == "paragraph" {
    block(width: 100%, sticky: each.lead_in or leads-to-answer, spacing: gap, with-margin(inline(each.text), each.margin))
  } else if kind == "equation" { equation(each, leads-to-answer)
  } else if kind == "table" { ruled-table(each)
  } else if kind == "bullets" { std.list(..each.items.map(inline))
  } else if kind == "figure" {
    block(breakable: false, width: 100%, layout(size => align(center, {
      let picture = image(bytes(each.svg.replace("<svg ", "<svg font-family=\"New Computer Modern\" ", count: 1)), format: "svg")
      let natural = measure(picture).width * if compact { 0.6 } else { 0.75 }
      block(width: calc.min(natural, size.width), below: 0.6em, { set image(width: 100%); picture })
      text(0.85em, grey, each.caption)
    })))
  } else if kind == "panel" {
    let look = (
      answer: (stroke: 0.7pt, inset: gap * 0.8),
      problem: (stroke: (thickness: 0.7pt, dash: "dashed"), inset: gap * 0.8),
      given: (fill: luma(244), inset: gap * 0.8),
      quote: (stroke: (left: 1.5pt + luma(170)), inset: (left: 0.8em, y: 0.25em)),
    ).at(each.style)
    let short = each.blocks.map(inner => inner.at("rows", default: ()).len() + 2).sum(default: 0) < 18
    block(width: 100%, spacing: gap * 1.1, breakable: each.style == "quote" or not short, ..look, {
      if each.title != "" { block(sticky: true, below: gap * 0.75, text(0.9em, strong(each.title))) }
      blocks(each.blocks)
    })
  } else if kind == "together" {
    let is_headed = each.blocks.len() > 0 and each.blocks.first().kind == "heading"
    block(breakable: false, width: 100%, above: if is_headed { gap * 2 } else { gap }, blocks(each.blocks))
  } else if kind == "room" {
    for _ in range(each.lines) { block(width: 100%, height: 8mm, spacing: 0pt, stroke: (bottom: 0.3pt + luma(180))) }
  } else if kind == "break" { pagebreak(weak: true) }
}

#place(top + center, scope: "parent", float: true, clearance: gap * if compact { 3 } else { 1.8 }, {
  text(if compact { 13pt } else { 17pt }, strong(doc.title))
  if doc.subtitle != "" { linebreak(); v(0.1em); text(grey, doc.subtitle) }
})
#blocks(doc.blocks)
