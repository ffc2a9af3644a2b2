// Lists what is wrong with a page's layout as it stands. `names` are the combatants'. See `layout_faults` in screen.py.
(names) => {
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  // WCAG 2.2 asks for 24 px each way. These points lie just inside that, round a control's middle.
  const FINGER = [[-11, 0], [11, 0], [0, -11], [0, 11]];
  // Where in its scrolling box a control is tried, since something may lie over part of the box.
  const PLACES = [0.5, 0.25, 0.75, 0.05, 0.95];
  const scope = document.querySelector("dialog:modal") ?? document.body;
  const root = document.documentElement;

  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const clips = (overflow) => overflow === "hidden" || overflow === "clip";

  function describe(element) {
    const words = element.ariaLabel || element.labels?.[0]?.textContent || element.textContent;
    return `${element.localName}${element.id && `#${element.id}`} "${words.trim().replace(/\s+/g, " ").slice(0, 30)}"`;
  }

  function* selfAndAncestors(element) {
    for (let each = element; each && each !== root; each = each.parentElement) yield each;
  }

  /** The middle of an element, or of its first line if it is wrapped. */
  function middleOf(element) {
    const box = element.getClientRects()[0];
    return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  }

  /** Scrolls only what a user can. `scrollIntoView` would also scroll a box whose overflow is hidden. */
  function scrollTo(element, place) {
    for (const each of selfAndAncestors(element.parentElement)) {
      const { overflowX, overflowY } = getComputedStyle(each);
      const box = each.getBoundingClientRect();
      if (scrolls(overflowX)) each.scrollLeft += middleOf(element).x - (box.left + box.width / 2);
      if (scrolls(overflowY)) each.scrollTop += middleOf(element).y - (box.top + box.height * place);
    }
    const isLocked = [root, document.body].some((each) => clips(getComputedStyle(each).overflowY));
    if (!isLocked) scrollBy(0, middleOf(element).y - innerHeight * place);
  }

  function receives(control, x, y) {
    const hit = document.elementFromPoint(x, y)?.closest(`${CONTROLS}, label`);
    return hit === control || hit?.control === control;
  }

  /** A link in a sentence is as high as its line, which WCAG allows. */
  function isInASentence(control) {
    const hasWordsBeside = control.parentElement.textContent.trim() !== control.textContent.trim();
    return getComputedStyle(control).display === "inline" && hasWordsBeside;
  }

  function faultOfControl(control) {
    let isReached = false;
    for (const target of [control, ...(control.labels ?? [])].filter(isShown)) {
      for (const place of PLACES) {
        scrollTo(target, place);
        const { x, y } = middleOf(target);
        if (!receives(control, x, y)) continue;
        if (isInASentence(control) || FINGER.every(([dx, dy]) => receives(control, x + dx, y + dy))) return undefined;
        isReached = true;
      }
    }
    if (isReached) return `too small to hit: ${describe(control)}`;
    scrollTo(control, PLACES[0]);
    const { x, y } = middleOf(control);
    const instead = document.elementFromPoint(x, y)?.closest("[id], body");
    return `gets no tap: ${describe(control)}, ${instead ? `which goes to #${instead.id}` : "which is off the screen"}`;
  }

  function controlFaults() {
    const offered = (control) => isShown(control) && !control.matches(":disabled") && !control.closest("[inert]");
    return [...scope.querySelectorAll(CONTROLS)].filter(offered).map(faultOfControl);
  }

  function sidewaysFaults() {
    const pages = [root, ...document.querySelectorAll("main, dialog[open], dialog[open] > div")];
    return pages.filter((each) => each.scrollWidth > each.clientWidth).map((each) => `scrolls sideways: ${each.localName}`);
  }

  function textNodesIn(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return nodes.filter(({ parentElement }) => isShown(parentElement) && !parentElement.closest(".unseen, option"));
  }

  /** The boxes that a text must stay inside to be read. A name that spills out of its own lies over its neighbours. */
  function boundsOf(node) {
    const bounds = [];
    for (const each of selfAndAncestors(node.parentElement)) {
      const style = getComputedStyle(each);
      if (scrolls(style.overflowX) && scrolls(style.overflowY)) break;
      if (["inline", "contents"].includes(style.display)) continue;
      if (!clips(style.overflowX) && !clips(style.overflowY) && !each.matches(".name, .card")) continue;
      const { left, right, top, bottom } = each.getBoundingClientRect();
      const hasEllipsis = style.textOverflow === "ellipsis" && each.scrollWidth > each.clientWidth;
      const ellipsis = hasEllipsis ? parseFloat(style.paddingRight) + parseFloat(style.fontSize) : 0;
      bounds.push({ left, right: right - ellipsis, top, bottom });
    }
    return bounds;
  }

  /** Part of a text as it can be read, with "…" for each letter that cannot. */
  function readable(node, start = 0, end = node.length) {
    const bounds = boundsOf(node);
    const range = new Range();
    let read = "";
    for (let at = start; at < end; at++) {
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      const { left, right, top, height } = range.getBoundingClientRect();
      const y = top + height / 2;
      const isInside = (box) => left > box.left - 1 && right < box.right + 1 && y > box.top && y < box.bottom;
      read += /\s/.test(node.data[at]) || bounds.every(isInside) ? node.data[at] : "…";
    }
    return read;
  }

  const escaped = (text) => text.replace(/[^\w\s…]/g, "\\$&");
  const digitsOf = (text) => text.replace(/\D/g, "");

  /** A name may be cut, so long as it keeps its number and what is left could be nobody else. */
  function faultOfName(whole, read) {
    const left = read.trim().replace(/\s*…[\s…]*/g, "…");
    if (!left.includes("…")) return undefined;
    const couldBe = new RegExp(`^${escaped(left).replaceAll("…", ".*")}$`);
    const isAmbiguous = names.filter((name) => couldBe.test(name)).length > 1;
    if (isAmbiguous || digitsOf(left) !== digitsOf(whole)) return `name is cut: "${whole.trim()}" reads "${left}"`;
  }

  /** A row may leave out part of a name that a heading of its group gives, as "1" does under "goblin ×6". */
  function isGivenByItsGroup(node) {
    const group = node.parentElement.closest("li")?.parentElement.closest("li");
    const headings = group ? textNodesIn(group).filter((each) => !each.parentElement.closest(".name")) : [];
    const words = node.data.trim();
    return headings.some((each) => each.data.includes(words) && readable(each).includes(words));
  }

  function nameFaults() {
    const faults = [];
    for (const element of scope.querySelectorAll(".name")) {
      const nodes = textNodesIn(element);
      const read = nodes.map((node) => (isGivenByItsGroup(node) && !/\d/.test(node.data) ? node.data : readable(node)));
      faults.push(faultOfName(nodes.map((node) => node.data).join(""), read.join("")));
    }
    const anyName = new RegExp(`\\b(${names.map(escaped).join("|")})\\b`, "g");
    for (const node of textNodesIn(scope).filter((each) => !each.parentElement.closest(".name"))) {
      for (const { 0: name, index } of node.data.matchAll(anyName)) {
        faults.push(faultOfName(name, readable(node, index, index + name.length)));
      }
    }
    return faults;
  }

  return [...new Set([...sidewaysFaults(), ...nameFaults(), ...controlFaults()])].filter(Boolean);
}
