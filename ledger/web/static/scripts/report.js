// Copying the recap, and printing the report.
import { byId, on } from "./dom.js";

on("click", "[data-copy]", async (button) => {
  const text = /** @type {HTMLTextAreaElement} */ (byId(button.dataset.copy ?? ""));
  try {
    await navigator.clipboard.writeText(text.value);
    byId("copied").textContent = "Copied.";
  } catch {
    // A browser keeps its clipboard from a page that came over the local network.
    text.select();
    byId("copied").textContent = document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.";
  }
});

on("click", "[data-print]", () => print());

// A browser prints only what shows of a frame, so the report is copied out of it, with its own styles.
const paper = byId("paper").attachShadow({ mode: "open" });
addEventListener("beforeprint", () => {
  const story = document.querySelector("iframe")?.contentDocument;
  const rules = [...(story?.styleSheets ?? [])].flatMap((sheet) => [...sheet.cssRules]);
  const styles = new CSSStyleSheet();
  styles.replaceSync(rules.map((rule) => rule.cssText).join("\n"));
  paper.adoptedStyleSheets = [styles];
  paper.replaceChildren(story?.body ? document.importNode(story.body, true) : "There is no report to print yet.");
});

// The report follows the system's light or dark by itself, but not the reader's own choice.
function passOnTheTheme() {
  const [story, { theme }] = [document.querySelector("iframe")?.contentDocument?.documentElement, document.documentElement.dataset];
  if (story && theme) story.dataset.theme = theme;
}
new MutationObserver(passOnTheTheme).observe(document.documentElement, { attributeFilter: ["data-theme"] });
document.addEventListener("load", passOnTheTheme, { capture: true });
passOnTheTheme();

// The reader keeps their place when the same report is brought up to date.
let place = { of: "", top: 0 };
document.addEventListener(
  "load",
  ({ target }) => {
    if (!(target instanceof HTMLIFrameElement && target.contentWindow)) return;
    const story = target.contentWindow;
    const of = target.closest(".job")?.getAttribute("data-asked") ?? "";
    if (of === place.of) story.scrollTo({ top: place.top, behavior: "instant" });
    story.addEventListener("scroll", () => {
      place = { of, top: story.scrollY };
    });
  },
  { capture: true },
);
