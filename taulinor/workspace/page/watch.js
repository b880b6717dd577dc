// A page whose kernel or server has gone looks alive, so ask after them and say what is wrong.

const TROUBLES = {
  kernel: [
    "This page has stopped working",
    "The program behind it has ended, perhaps for lack of memory. Reload the page, and your work will be as you left it.",
  ],
  server: [
    "The app is closed",
    "Start it again, and use the new page that it opens. Your work will be there as you left it.",
  ],
  start: [
    "The app did not start",
    "The computer may be too busy. Close other programs and reload the page. Your work is untouched.",
  ],
  failed: [
    "The app could not open",
    "Your saved work is untouched. The window in which you started the app says why.",
  ],
};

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
