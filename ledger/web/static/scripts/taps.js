// A double tap counts once.
import { on } from "./dom.js";

const DOUBLE_TAP_MS = 300;
let last = { at: -DOUBLE_TAP_MS, x: 0, y: 0 };

/**
 * The page is drawn again between the two halves of a double tap, so the second would land on something new.
 * @param {string} selector
 * @param {(button: HTMLElement) => unknown} handle
 */
export function onTap(selector, handle) {
  on("click", selector, (button, event) => {
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < 24;
    const touched = event instanceof PointerEvent && event.pointerType === "touch";
    const again = event.detail > 1 || (touched && near && event.timeStamp - last.at < DOUBLE_TAP_MS);
    last = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    if (!again) handle(button);
  });
}
