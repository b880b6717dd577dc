// Shows markup made in Python and reports what the designer does with it. All logic is in Python.
//   [data-do]     a button, select or input: sends its command, with every named value in the surface
//   [data-edit]   an input that sends its command, with its name, on Enter or on leaving it changed
//   [data-field]  a hexagon: sends "press", "drag" and "release"
//   [data-part]   a piece of the markup that `patch` can replace without redrawing the rest

const UPLOAD_LIMIT = 2_000_000; // past what Python accepts, so that Python says why

function render({ model, el }) {
  const content = document.createElement("div");
  const hint = document.createElement("div");
  content.className = "tl-content";
  hint.className = "tl-hint";
  el.classList.add("tl-surface");
  el.tabIndex = -1;
  el.append(content, hint);

  const send = (command, argument, buffers) =>
    model.send({ command, argument, values: valuesIn(content) }, undefined, buffers);
  const betweenClicks = sparingClicks(content);
  const listening = {
    "change:markup": () => betweenClicks(draw),
    "change:patch": () => betweenClicks(applyPatch),
    "msg:custom": (message, buffers) => download(message, buffers[0]),
  };

  let parts = new Map();
  let applied = {};
  function draw() {
    keepingPlace(el, content, () => (content.innerHTML = model.get("markup")));
    parts = new Map([...content.querySelectorAll("[data-part]")].map((p) => [p.dataset.part, p]));
    applied = {};
    applyPatch();
  }
  function applyPatch() {
    for (const [name, markup] of Object.entries(model.get("patch"))) {
      const held = parts.get(name)?.querySelector("input[type=range]:active");
      if (applied[name] !== markup && parts.has(name) && !held) {
        keepingPlace(el, parts.get(name), () => (parts.get(name).innerHTML = markup));
        applied[name] = markup;
      }
    }
    showHint();
  }

  let pointer = null;
  function showHint() {
    const field = pointer && fieldAt(content, pointer.x, pointer.y);
    hint.textContent = field?.getAttribute("aria-label") ?? "";
  }
  content.addEventListener("pointermove", (event) => {
    pointer = { x: event.clientX, y: event.clientY };
    showHint();
  });
  content.addEventListener("pointerleave", () => {
    pointer = null;
    showHint();
  });

  followControls(content, send);
  followStrokes(el, content, send);
  for (const [event, listener] of Object.entries(listening)) model.on(event, listener);
  draw();
  whenShown(el, (widget) => {
    if (model.get("keys_wanted").length) followKeys(widget, model, send);
    if (el.matches(".tl-board")) stayInView(widget);
    // "Run All Cells" leaves the page at its end, where a newcomer would miss the first board;
    // and a widget that another one opens may lie below the fold.
    const first = el.closest(".jp-Notebook")?.querySelector(".tl-board") === el;
    if (first || (el.matches(".tl-board") && widget.parentElement.closest(".tl-widget"))) {
      requestAnimationFrame(() => widget.scrollIntoView({ block: "nearest" }));
    }
  });
  return () => Object.entries(listening).forEach(([event, listener]) => model.off(event, listener));
}

// A button that is redrawn while it is held down would never be clicked.
function sparingClicks(content) {
  let waiting = null;
  content.addEventListener("pointerdown", ({ target, button }) => {
    if (waiting || button !== 0 || !target.closest("button:enabled, label")) return;
    waiting = new Set();
    const held = new AbortController();
    const release = () => {
      held.abort();
      setTimeout(() => {
        const redraws = waiting;
        waiting = null;
        redraws.forEach((redraw) => redraw());
      });
    };
    for (const event of ["pointerup", "pointercancel", "blur"]) {
      window.addEventListener(event, release, { signal: held.signal });
    }
  });
  return (redraw) => (waiting ? waiting.add(redraw) : redraw());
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

function valuesIn(content) {
  const named = [...content.querySelectorAll("[name]")];
  return Object.fromEntries(named.map((input) => [input.name, input.value]));
}

// A redraw must not take away half-typed text, the keyboard's focus or the scroll position.
function keepingPlace(el, area, redraw) {
  const typed = [...area.querySelectorAll("[name][data-draft]")].map((input) => ({
    name: input.name,
    draft: input.dataset.draft,
    value: input.value,
  }));
  const scrolled = [...area.querySelectorAll(".tl-scroll")].map((box) => box.scrollTop);
  const focused = area.contains(document.activeElement) ? document.activeElement : null;
  const caret = focused?.selectionStart;
  focused?.removeAttribute("data-edit"); // being redrawn is not being left
  redraw();
  const find = (name) => area.querySelector(`[name="${CSS.escape(name)}"]`);
  for (const { name, draft, value } of typed) {
    if (find(name)?.dataset.draft === draft) find(name).value = value;
  }
  area.querySelectorAll(".tl-scroll").forEach((box, index) => (box.scrollTop = scrolled[index] ?? 0));
  const current = area.querySelector("[aria-current]");
  const box = current?.closest(".tl-scroll");
  if (box) {
    const offset = current.getBoundingClientRect().top - box.getBoundingClientRect().top;
    const room = Math.max(box.clientHeight - current.offsetHeight, 0);
    if (offset < 0 || offset > room) box.scrollTop += offset - room / 2;
  }
  const again = focused?.name ? find(focused.name) : null;
  const next = again ?? area.querySelector("[data-focus]") ?? (focused ? el : null);
  next?.focus({ preventScroll: true });
  if (again && caret != null) again.setSelectionRange?.(caret, caret);
  else next?.select?.();
}

function followControls(content, send) {
  content.addEventListener("click", (event) => {
    const control = event.target.closest("[data-do]:not(input, select, textarea)");
    if (control && !control.disabled) send(control.dataset.do, control.dataset.arg ?? "");
  });
  content.addEventListener("change", async ({ target }) => {
    if (target.type === "file" && target.files.length) {
      const file = target.files[0];
      send(target.dataset.do, file.name, [await file.slice(0, UPLOAD_LIMIT).arrayBuffer()]);
      target.value = ""; // or the same file could not be chosen twice
    } else if (target.matches("select[data-do], textarea[data-do]")) {
      send(target.dataset.do, target.value);
    }
  });
  content.addEventListener("input", ({ target }) => {
    if (target.type === "range") send(target.dataset.do, target.value);
  });
  content.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.matches("input[type=text][data-do]")) send(target.dataset.do, "");
    if (key === "Enter") sendEdit(target);
  });
  content.addEventListener("focusout", ({ target }) => sendEdit(target));
  function sendEdit(input) {
    if (input.dataset.edit && input.value !== input.defaultValue) send(input.dataset.edit, input.name);
  }
}

function fieldAt(content, x, y) {
  const field = document.elementFromPoint(x, y)?.closest("[data-field]");
  return field && content.contains(field) ? field : null;
}

function followStrokes(el, content, send) {
  let last = null;
  content.addEventListener("pointerdown", (event) => {
    const name = fieldAt(content, event.clientX, event.clientY)?.dataset.field;
    if (!name || event.button !== 0) return;
    event.preventDefault();
    el.focus({ preventScroll: true });
    content.setPointerCapture(event.pointerId);
    last = { x: event.clientX, y: event.clientY, name };
    send("press", name);
  });
  content.addEventListener("pointermove", (event) => {
    if (!last) return;
    // A quick drag skips pixels, so walk the line between two reports.
    const [dx, dy] = [event.clientX - last.x, event.clientY - last.y];
    const samples = Math.ceil(Math.hypot(dx, dy) / 5);
    const crossed = [];
    for (let sample = 1; sample <= samples; sample++) {
      const share = sample / samples;
      const name = fieldAt(content, last.x + dx * share, last.y + dy * share)?.dataset.field;
      if (name && name !== last.name) crossed.push((last.name = name));
    }
    Object.assign(last, { x: event.clientX, y: event.clientY });
    if (crossed.length) send("drag", crossed.join(" "));
  });
  content.addEventListener("lostpointercapture", () => {
    if (last) send("release", last.name);
    last = null;
  });
}

// Keys count only while the focus is inside the widget, and Lab's own shortcuts rest meanwhile.
function followKeys(widget, model, send) {
  widget.dataset.lmSuppressShortcuts = "true";
  widget.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=range]), select, textarea");
    if (typing || event.altKey || event.target.closest(".tl-widget") !== widget) return;
    const held = event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "";
    const key = held + event.key.toLowerCase();
    if (model.get("keys_wanted").includes(key)) {
      event.preventDefault();
      event.stopPropagation();
      send("key", key);
    }
  });
}

function download({ name, type }, buffer) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([buffer], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export default { render };
