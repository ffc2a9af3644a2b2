// The Rules page: the builder is drawn again at each choice, with the rule read back.
import { byId, on, parsed } from "./dom.js";
import { fetchText, queryOfForm } from "./fetching.js";
import { quoted } from "./forms.js";
import { morph } from "./morph.js";
import { showRefusal } from "./refusals.js";
import { send } from "./send.js";

let asked = 0;

async function redraw() {
  const form = /** @type {HTMLFormElement} */ (byId("builder"));
  const turn = ++asked;
  // Until the answer comes, the button's line is that of an older draft.
  byId("builder-send").querySelector(".primary")?.setAttribute("disabled", "");
  const { text, refusal } = await fetchText(`${form.action}?${queryOfForm(form)}`);
  if (turn < asked || !form.isConnected) return;
  if (refusal) return showRefusal(byId("builder-send"), refusal);
  const focused = document.activeElement?.id;
  const fresh = parsed(text).getElementById("builder");
  delete form.dataset.dirty;
  if (fresh) morph(form, fresh);
  form.dataset.dirty = "";
  for (const list of form.querySelectorAll("select")) {
    list.selectedIndex = Math.max(0, [...list.options].findIndex((option) => option.defaultSelected));
  }
  if (focused) document.getElementById(focused)?.focus();
}

// A dialog's link to a part of this page loads nothing, and would leave the dialog over it.
on("click", 'dialog a[href^="/rules#"]', (link) => link.closest("dialog")?.close());
on("click", "[data-try-setting]", (button) => {
  const typed = button.closest("form")?.querySelector("input")?.value;
  send(`try --set ${quoted(`${button.dataset.trySetting}=${typed}`)}`, button);
});
on("input", "#builder", redraw);
on("submit", "#builder", (_, event) => event.preventDefault());
on("click", "#builder [data-drop]", (button) => {
  button.closest(button.dataset.drop ?? "")?.remove();
  redraw();
});
