// A page whose kernel or server has gone looks alive, so ask after them and say what is wrong.

const TROUBLES = JSON.parse(document.getElementById("troubles").textContent);

// The switch has been remembered, and a reload must not throw it again.
if (new URLSearchParams(location.search).has("language")) history.replaceState(null, "", location.pathname);

function sayTrouble(kind) {
  const dialog = document.getElementById("trouble");
  if (!kind) return dialog.close();
  [dialog.children[0].textContent, dialog.children[1].textContent] = TROUBLES[kind];
  dialog.querySelector("button").hidden = kind === "server"; // the old address is of no more use
  if (!dialog.open) dialog.showModal();
}

// Voilà gives a kernel a minute to start, and then leaves the page waiting without a word.
function troubleInOpening() {
  if (document.querySelector(".tl-app-header button")) return null;
  if (document.querySelector('#rendered_cells [data-mime-type$=".stderr"]')) return "failed";
  return performance.now() > 65_000 ? "start" : null;
}

async function takePulse() {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  try {
    const { alive } = await (await fetch(`${baseUrl}pulse/${kernelId}`)).json();
    sayTrouble(alive ? troubleInOpening() : "kernel");
  } catch {
    sayTrouble("server");
  }
}

takePulse();
setInterval(takePulse, 1500);
