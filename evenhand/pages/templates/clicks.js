// The second half of a double click, or a key that is held down, would land on whatever the first
// has just put there. A finger seldom comes down twice on the same spot, hence the distance.
{
  const MILLISECONDS = 450, PIXELS = 24;
  let last;
  const drop = (event) => (event.preventDefault(), event.stopImmediatePropagation());
  addEventListener("click", (event) => {
    if (!event.detail) return; // It came from the keyboard.
    const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < PIXELS;
    const isSecond = event.detail === 2 || (isNear && event.timeStamp - last.timeStamp < MILLISECONDS);
    if (isSecond && event.target.closest("button, summary, a, dialog, .piece")) drop(event);
    else last = event;
  }, true);
  addEventListener("keydown", (event) => event.repeat && ["Enter", " "].includes(event.key) && event.target.closest("button") && drop(event), true);
}
