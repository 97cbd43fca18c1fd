// The report carries its replays, so that it can be sent alone. They open over the page.
const theatre = document.getElementById("theatre");

async function watch() {
  const [, game, move = 0] = /^#game-(\d+)(?:-move-(\d+))?$/.exec(location.hash) ?? [];
  const packed = game && document.getElementById(`packed-${game}`);
  if (!packed) return theatre.close();
  const bytes = Uint8Array.from(atob(packed.textContent), (letter) => letter.charCodeAt(0));
  const srcdoc = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  const frame = Object.assign(document.createElement("iframe"), { name: `move-${move}`, title: "Replay", srcdoc });
  frame.onload = () => frame.contentWindow.focus();
  theatre.lastElementChild.replaceWith(frame);
  theatre.dataset.game = game;
  if (!theatre.open) theatre.showModal();
}

for (const link of document.querySelectorAll("a[data-game]")) link.href = `#game-${link.dataset.game}`;
theatre.onclose = () => location.hash.startsWith("#game-") && history.replaceState(null, "", location.href.split("#")[0]);
window.addEventListener("message", ({ source, data }) => {
  if (theatre.open && source === theatre.lastElementChild.contentWindow) {
    history.replaceState(null, "", `#game-${theatre.dataset.game}-move-${Number(data.move)}`);
  }
});
window.addEventListener("hashchange", watch);
watch();
