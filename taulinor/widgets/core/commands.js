// Reports what the designer does as commands.
//   [data-do]       a button, menu, option or box: sends its command, with the surface's values
//   [data-repeats]  a button on which every click of a quick series counts
//   [data-edit]     sends its name: a box on Enter or on leaving it; with [data-eager], or a text
//                   area, as it is typed in
//   [data-drop]     takes a dropped file: sends its own command, and then this one with the file
//   [data-field]    a hexagon: sends "press", "drag" and "release"

const UPLOAD = { usual: 5_000_000, piece: 4_000_000 }; // Jupyter drops a message of 10 MB
const DOUBLE_CLICK = { milliseconds: 500, pixels: 6 };

// Every surface loads this script anew, but they share the page.
const page = (globalThis.taulinor ??= {});

// The second click on a button must not select whatever has come in its place.
page.selectNothing ??= (event) => {
  if (event.detail < 2) page.beganOnButton = event.target.closest?.("button[data-do]");
  else if (page.beganOnButton) event.preventDefault();
};

function sendUnsent() {
  const unsent = page.unsent;
  page.unsent = null;
  unsent?.send();
}

class Sender {
  constructor(model, content) {
    Object.assign(this, { model, content, unanswered: [] });
  }

  send(name, argument, { control } = {}) {
    sendUnsent();
    const named = [...this.content.querySelectorAll("[name]")];
    const values = Object.fromEntries(named.map((input) => [input.name, input.value]));
    const id = String(Math.random());
    this.unanswered.push({ id, name, control, value: control?.value });
    this.content.ariaBusy = true;
    this.model.send({ id, name, argument, values });
  }

  // A byte past what Python accepts goes too, so that Python says why.
  async upload(name, file, most = UPLOAD.usual) {
    this.content.ariaBusy = true;
    const bytes = await file.slice(0, Number(most) + 1).arrayBuffer();
    for (let start = 0; start < bytes.byteLength; start += UPLOAD.piece) {
      this.model.send({ piece: start }, undefined, [bytes.slice(start, start + UPLOAD.piece)]);
    }
    this.send(name, file.name);
  }

  // Python has done with a command. A value that it has not taken gives way to its own.
  answered(id) {
    const done = this.unanswered.splice(0, this.unanswered.findIndex((sent) => sent.id === id) + 1);
    for (const { control, value } of done) {
      if (control && control.value === value) control.value = givenValue(control);
    }
    if (page.unsent?.eager) sendUnsent();
    this.content.ariaBusy = this.unanswered.length > 0;
  }

  awaits(name) {
    return this.unanswered.some((sent) => sent.name === name);
  }
}

function followControls(content, sender) {
  content.addEventListener("click", (event) => {
    const control = event.target.closest("[data-do]:not(input, select, option)");
    if (!control || control.disabled) return;
    // The second click was meant for what stood here at the first, which may be long gone.
    const { do: name, arg = "" } = control.dataset;
    const repeats = "repeats" in control.dataset && (event.detail < 2 || page.click?.on === control);
    const again = event.detail > 1 || (sender.awaits(name) && page.click?.on === control);
    if (again && !repeats) return;
    page.click = { on: control, x: event.clientX, y: event.clientY, at: event.timeStamp };
    sender.send(name, arg);
  });
  document.addEventListener("mousedown", page.selectNothing);
  content.addEventListener("change", async ({ target }) => {
    if (target.type === "file" && target.files.length) {
      await sender.upload(target.dataset.do, target.files[0], target.dataset.most);
      target.value = ""; // or the same file could not be chosen twice
    } else if (target.matches("select")) {
      const { do: name = target.dataset.do, arg = target.value } = target.selectedOptions[0].dataset;
      if (name) sender.send(name, arg, { control: target });
    }
  });
  content.addEventListener("dragover", (event) => {
    if (event.target.closest("[data-drop]")) event.preventDefault();
  });
  content.addEventListener("drop", (event) => {
    const [target, file] = [event.target.closest("[data-drop]"), event.dataTransfer.files[0]];
    if (!target || !file) return;
    event.preventDefault();
    event.stopPropagation();
    sender.send(target.dataset.do, target.dataset.arg);
    sender.upload(target.dataset.drop, file, target.dataset.most);
  });
  // Of what is typed or slid while Python is busy, only the latest is sent.
  content.addEventListener("input", ({ target }) => {
    const sliding = target.type === "range";
    const name = sliding ? target.dataset.do : target.dataset.edit;
    if (!name) return;
    const eager = sliding || target.matches("textarea, [data-eager]");
    const argument = sliding ? target.value : target.name;
    page.unsent = { eager, send: () => sender.send(name, argument, eager ? {} : { control: target }) };
    if (eager && !sender.awaits(name)) sendUnsent();
  });
  content.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const { target, repeat } = event;
    if (repeat && !target.matches("textarea, [data-repeats]")) return event.preventDefault();
    sendUnsent();
    const name = target.matches("input[type=text]") && target.dataset.do;
    if (name && !sender.awaits(name)) sender.send(name, "");
  });
  content.addEventListener("focusout", sendUnsent);
}

function fieldAt(content, x, y) {
  const field = document.elementFromPoint(x, y)?.closest("[data-field]");
  return field && content.contains(field) ? field : null;
}

// A double click is one click, and pointer events carry no count of clicks.
function followsClick({ clientX, clientY, timeStamp }) {
  const { x, y, at } = page.click ?? {};
  const near = Math.hypot(clientX - x, clientY - y) < DOUBLE_CLICK.pixels;
  return near && timeStamp - at < DOUBLE_CLICK.milliseconds;
}

function followStrokes(el, content, sender) {
  let last = null;
  content.addEventListener("pointerdown", (event) => {
    const name = fieldAt(content, event.clientX, event.clientY)?.dataset.field;
    if (!name || event.button !== 0 || followsClick(event)) return;
    event.preventDefault();
    el.focus({ preventScroll: true });
    content.setPointerCapture(event.pointerId);
    last = { x: event.clientX, y: event.clientY, name };
    page.click = { x: event.clientX, y: event.clientY, at: event.timeStamp };
    sender.send("press", name);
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
    if (crossed.length) sender.send("drag", crossed.join(" "));
  });
  content.addEventListener("lostpointercapture", () => {
    if (last) sender.send("release", last.name);
    last = null;
  });
}

// Keys count while the focus is in the widget, and Lab's own shortcuts rest meanwhile. In the app
// they go to the page on show.
function followKeys(el, widget, keys, sender, signal) {
  const app = widget.closest(".tl-app");
  (app ?? widget).dataset.lmSuppressShortcuts = "true";
  const listener = (event) => {
    const { target } = event;
    const ours = app
      ? target === document.body || app.contains(target)
      : target.closest(".tl-widget") === widget;
    const held = event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "";
    const key = held + event.key?.toLowerCase();
    if (!ours || !el.offsetParent || event.altKey || !Object.hasOwn(keys, key)) return;
    const untouched = held && target.matches("input[data-edit]") && !page.unsent;
    const typing = target.matches("textarea, input:is([type=text], [type=number])") && !untouched;
    if (typing && key !== "ctrl+s") return;
    event.preventDefault();
    event.stopPropagation();
    if (!(event.repeat && sender.awaits(keys[key][0]))) sender.send(...keys[key]);
  };
  document.addEventListener("keydown", listener, { signal, capture: true });
}
