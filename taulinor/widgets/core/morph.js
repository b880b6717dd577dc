// Turns what is on the page into new markup by the least change, and never moves an element. So
// the focus, half-typed text, an open menu, a held button and the scroll position all survive.

function morph(element, markup) {
  const fresh = element.cloneNode(false);
  fresh.innerHTML = markup;
  morphChildren(element, fresh);
}

// A control with another command is another element, so a click meant for one never hits the next.
function keyOf(node) {
  if (!node.dataset) return node.nodeName;
  const { key, do: command, arg, part } = node.dataset;
  const kind = command ?? node.classList[0];
  return [node.nodeName, key, node.getAttribute("name"), part, arg, kind].join(" ");
}

function morphChildren(old, fresh) {
  const [unused, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  const keys = wanted.map(keyOf);
  wanted.forEach((node, place) => {
    while (unused.length && !keys.includes(keyOf(unused[0]), place)) unused.shift().remove();
    if (unused.length && keyOf(unused[0]) === keys[place]) morphNode(unused.shift(), node);
    else old.insertBefore(node, unused[0] ?? null);
  });
  unused.forEach((node) => node.remove());
}

function morphNode(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.attributes) return void (old.nodeValue = fresh.nodeValue);
  const given = givenValue(old);
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.dataset.chart) morphChildren(old, fresh);
  const inUse = old.matches(":is(textarea, [data-eager]):focus, input[type=range]:active");
  if (givenValue(old) !== given && !inUse) old.value = givenValue(old);
}

// The value that Python gave a control, whatever the designer has made of it since.
function givenValue(control) {
  if (!control.options) return control.defaultValue;
  return (control.querySelector("[selected]") ?? control.options[0])?.value;
}
