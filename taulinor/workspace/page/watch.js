// A page whose kernel or server has gone looks alive, so ask after them and say what is wrong.

const TROUBLES = JSON.parse(document.getElementById("troubles").textContent);

// The switch has been remembered, and a reload must not throw it again.
if (new URLSearchParams(location.search).has("language")) history.replaceState(null, "", location.pathname);

function sayTrouble(kind) {
  const dialog = document.getElementById("trouble");
  if (dialog.dataset.kind === "failed") return;
  dialog.dataset.kind = kind ?? "";
  if (!kind) return dialog.close();
  [dialog.children[0].textContent, dialog.children[1].textContent] = TROUBLES[kind];
  dialog.querySelector("button").hidden = kind === "server"; // the old address is of no more use
  if (!dialog.open) dialog.showModal();
}

async function takePulse() {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  try {
    const { alive } = await (await fetch(`${baseUrl}pulse/${kernelId}`)).json();
    sayTrouble(alive ? null : "kernel");
  } catch {
    sayTrouble("server");
  }
}

// Voilà gives a kernel a minute to start, and then leaves the page waiting without a word.
const giveUp = setTimeout(() => sayTrouble("start"), 65_000);

function watchKernel() {
  clearTimeout(giveUp);
  takePulse();
  setInterval(takePulse, 1500);
}
