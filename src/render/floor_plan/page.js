// @ts-check
const tip = /** @type {HTMLElement} */ (document.getElementById("tip"));
const zoom = /** @type {HTMLInputElement} */ (document.getElementById("zoom"));

/**
 * Names the room under the pointer, or the one that has the focus.
 * @param {Event} event
 */
function describe(event) {
  const room = event.target;
  const about = room instanceof SVGElement ? room.dataset.about : undefined;
  tip.hidden = about === undefined;
  if (!(room instanceof SVGElement) || about === undefined) return;
  tip.children[0].textContent = room.getAttribute("aria-label");
  tip.children[1].textContent = about;
  const { x, y } = event instanceof PointerEvent ? event : room.getBoundingClientRect();
  tip.style.left = `${Math.max(0, Math.min(x + 14, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.max(0, Math.min(y + 18, innerHeight - tip.offsetHeight))}px`;
}

for (const kind of ["pointermove", "pointerdown", "focusin"]) addEventListener(kind, describe);
zoom.addEventListener("input", () => document.body.style.setProperty("--zoom", `${2 ** zoom.valueAsNumber}`));
