// The players' page: this device's own character, and anyone's sheet.
import "./seat.js";
import { byId, on } from "./dom.js";
import { follow } from "./live.js";

/** Every device is sent the same page, with each character's panel hidden. */
function showMine() {
  const mine = byId("seat").dataset.character ?? localStorage.getItem("character");
  const select = document.querySelector("#me");
  if (select instanceof HTMLSelectElement) {
    select.selectedIndex = Math.max(0, [...select.options].findIndex((each) => each.value === mine));
  }
  for (const panel of document.querySelectorAll("[data-of]")) {
    panel.toggleAttribute("hidden", panel.getAttribute("data-of") !== mine);
  }
}

on("change", "#me", (select) => {
  localStorage.setItem("character", /** @type {HTMLSelectElement} */ (select).value);
  showMine();
});

on("click", "[data-sheet]", (button) => {
  /** @type {HTMLDialogElement} */ (byId(`reading-${button.dataset.sheet}`)).showModal();
});

document.addEventListener("drawn", showMine);
showMine();
follow();
