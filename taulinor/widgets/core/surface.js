// Shows markup made in Python. All logic is there; commands.js reports what the designer does.
//   [data-part]   a piece of a board that `patch` can replace without sending the rest
//   [data-about]  a mark on a field, with words and scores to show while the field is hovered
//   [data-chart]  a plotly figure
//   [data-after]  sends its command after so many milliseconds on show
//   [data-focus]  takes the focus when it appears

// A custom message reaches every view, so it is heard once, here.
function initialize({ model }) {
  model.on("msg:custom", async ({ download, script }, [buffer]) => {
    const type = script ? "text/javascript" : "application/octet-stream";
    const href = URL.createObjectURL(new Blob([buffer], { type }));
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (download) return Object.assign(document.createElement("a"), { href, download }).click();
    if (!page.plotly) await import(href);
    page.plotly ??= globalThis.Plotly;
    document.querySelectorAll(".tl-surface [data-chart]").forEach(drawChart);
  });
}

function render({ model, el }) {
  const [content, hint] = ["tl-content", "tl-hint"].map((className) =>
    Object.assign(document.createElement("div"), { className }),
  );
  el.classList.add("tl-surface");
  el.tabIndex = -1;
  el.append(content, hint);
  const sender = new Sender(model, content);
  const closing = new AbortController();
  const showHint = followPointer(content, hint);

  let drawn, parts, seen = {}, askedForPlotly = false, timer;
  function draw() {
    const hadFocus = content.contains(document.activeElement);
    const charts = [...content.querySelectorAll("[data-chart] > div")];
    if (drawn !== model.get("markup")) {
      morph(content, (drawn = model.get("markup")));
      const groups = [...content.querySelectorAll("[data-part]")];
      parts = groups.map((group) => ({ group, bare: group.innerHTML }));
    }
    for (const part of parts) {
      const patched = model.get("patch")[part.group.dataset.part];
      if (patched !== part.patched) part.group.innerHTML = (part.patched = patched) ?? part.bare;
    }
    charts.filter((chart) => !chart.isConnected).forEach((chart) => page.plotly.purge(chart));
    content.querySelectorAll("[data-chart]").forEach((holder) => {
      if (page.plotly) return drawChart(holder);
      if (!askedForPlotly) model.send({ wants: "plotly" });
      askedForPlotly = true;
    });
    if (hadFocus && !content.querySelector(":focus:enabled, summary:focus")) focusWidget(el);
    ifNew(":scope > [data-key]", () => (el.scrollTop = 0));
    ifNew("[data-focus]", (box) => (box.focus({ preventScroll: true }), box.select()));
    ifNew("[aria-current]", scrollTo);
    ifNew("[data-after]", (tick) => {
      clearTimeout(timer);
      const { do: name, arg, after } = tick.dataset;
      timer = setTimeout(() => tick.isConnected && sender.send(name, arg), after);
    });
    showHint();
  }
  function ifNew(selector, action) {
    const found = content.querySelector(selector);
    if (found && found !== seen[selector]) action(found);
    seen[selector] = found;
  }

  const listening = {
    "change:markup": draw,
    "change:patch": draw,
    "change:answered": () => sender.answered(model.get("answered")),
  };
  for (const [event, listener] of Object.entries(listening)) model.on(event, listener);
  followControls(content, sender);
  followStrokes(el, content, sender);
  addEventListener("beforeunload", sendUnsent, { signal: closing.signal, capture: true });
  draw();
  whenShown(el, (widget) => {
    const keys = model.get("keys_wanted");
    if (Object.keys(keys).length) followKeys(el, widget, keys, sender, closing.signal);
    if (!el.matches(".tl-board")) return;
    stayInView(widget);
    // "Run All Cells" leaves the page at its end, where a newcomer would miss the first board.
    const first = el.closest(".jp-Notebook")?.querySelector(".tl-board") === el;
    if (first) requestAnimationFrame(() => widget.scrollIntoView({ block: "nearest" }));
    if (widget.parentElement.closest(".tl-widget")) focusWidget(el);
  });
  return () => {
    closing.abort();
    Object.entries(listening).forEach(([event, listener]) => model.off(event, listener));
  };
}

// When the control in use goes, the keys must still reach its widget.
function focusWidget(el) {
  const widget = el.closest(".tl-widget");
  widget?.setAttribute("tabindex", "-1");
  widget?.focus({ preventScroll: true });
}

function drawChart(holder) {
  if (holder.drawn === holder.dataset.chart) return;
  const { data, layout } = JSON.parse((holder.drawn = holder.dataset.chart));
  if (!holder.firstChild) {
    const chart = holder.appendChild(document.createElement("div"));
    const fit = () => chart.offsetWidth && page.plotly.Plots.resize(chart);
    new ResizeObserver(fit).observe(holder);
  }
  page.plotly.react(holder.firstChild, data, layout, { displayModeBar: false });
}

function scrollTo(current) {
  const box = current.closest(".tl-scroll");
  if (!box) return;
  const offset = current.getBoundingClientRect().top - box.getBoundingClientRect().top;
  const room = Math.max(box.clientHeight - current.offsetHeight, 0);
  if (offset < 0 || offset > room) box.scrollTop += offset - room / 2;
}

// Names the field under the pointer, and shows what any mark on it has to say. The function
// returned does so again.
function followPointer(content, hint) {
  let pointer = null;
  const show = () => {
    const field = pointer && fieldAt(content, pointer.clientX, pointer.clientY);
    const mark = field && content.querySelector(`[data-about="${field.dataset.field}"]`);
    hint.textContent = [field?.getAttribute("aria-label"), mark?.dataset.says].join(" ").trim();
    // Style sheets draw these variables as dots beside the scores.
    const side = content.closest(".tl-board")?.nextElementSibling;
    if (side?.matches(".tl-side")) side.style.cssText = mark?.dataset.moves ?? "";
  };
  content.addEventListener("pointermove", (event) => show((pointer = event)));
  content.addEventListener("pointerleave", () => show((pointer = null)));
  return show;
}

function whenShown(el, action) {
  const watcher = new ResizeObserver(() => {
    const widget = el.closest(".tl-widget");
    if (widget && el.offsetHeight) {
      watcher.disconnect();
      action(widget);
    }
  });
  watcher.observe(el);
}

// When a click makes the widget taller, as starting a game does, show all of it.
function stayInView(widget) {
  let height = widget.offsetHeight;
  new ResizeObserver(() => {
    const grown = widget.offsetHeight - height > 20 && widget.offsetHeight < innerHeight - 120;
    if (grown && widget.matches(":hover, :focus-within")) widget.scrollIntoView({ block: "nearest" });
    height = widget.offsetHeight;
  }).observe(widget);
}

export default { initialize, render };
