// Measures each frame's page on each of `screens`, and leaves what it finds as the body's text.

const WHOLE_WORDS = /(?<!\S)(?:[A-Za-z]{2,12}|\d{4}-\d\d-\d\d)(?![^\s,])/g;

function brightness(colour) {
  const [red, green, blue] = colour.match(/[\d.]+/g).map(n => ((n / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

function background(element) {
  const colour = getComputedStyle(element).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? background(element.parentElement) : colour;
}

function contrast(element) {
  const ratio = brightness(getComputedStyle(element).color) / brightness(background(element));
  return Math.max(ratio, 1 / ratio);
}

// Each piece of text must lie inside the page and its own cell or card, and on no other piece.
// It stands out from its background. No date is broken, nor any word of a usual length.
function measure(page) {
  const width = page.documentElement.clientWidth, faults = [], boxes = [];
  if (page.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT), range = page.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement;
    if (!node.data.trim() || !parent.checkVisibility()) continue;
    if (contrast(parent) < 4.5) faults.push("faint: " + node.data);
    for (const word of node.data.matchAll(WHOLE_WORDS)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].map(box => Math.round(box.top)));
      if (tops.size > 1) faults.push("broken: " + word[0]);
    }
    range.selectNodeContents(node);
    const homes = [".card, td, th, dd, figure, section, body", ".folding, section, body"]
      .map(kinds => parent.closest(kinds).getBoundingClientRect());
    for (const box of range.getClientRects()) {
      if (homes.some(home => box.left < home.left - 1 || box.right > home.right + 1))
        faults.push("cut off: " + node.data);
      const edge = box.height / 4;
      boxes.push({node, left: box.left + 1, right: box.right - 1, top: box.top + edge, bottom: box.bottom - edge});
    }
  }
  boxes.sort((a, b) => a.top - b.top);
  for (const [at, a] of boxes.entries())
    for (let next = at + 1; next < boxes.length && boxes[next].top < a.bottom; next++) {
      const b = boxes[next];
      if (a.node !== b.node && a.left < b.right && b.left < a.right)
        faults.push("overlap: " + a.node.data + " / " + b.node.data);
    }
  const scheme = brightness(background(page.body)) > 0.5 ? "light" : "dark";
  return {width, scheme, boxes: boxes.length, faults};
}

// The amounts that can be seen under each heading, each with the name that stands beside it.
function amounts(page) {
  const found = {};
  for (const amount of page.querySelectorAll("section .amount")) {
    if (!amount.checkVisibility()) continue;
    const heading = amount.closest("section").querySelector("h2")?.textContent;
    const name = amount.parentElement.closest("span, tr")?.querySelector("bdi")?.textContent;
    (found[heading] ??= []).push([name, amount.textContent]);
  }
  return found;
}

// Whether each link's target can be seen after a tap on it.
function followLinks(page) {
  return [...page.querySelectorAll("a[href^='#']")].map(link => {
    link.click();
    return page.querySelector(link.hash).checkVisibility();
  });
}

// Taps each fold that is in sight. Of many deals, which are much alike, it taps one in four.
function unfold(page) {
  const skipped = new Set([...page.querySelectorAll(".deal > summary")].filter((_, at) => at % 4));
  for (const summary of page.querySelectorAll("summary"))
    if (!summary.parentElement.open && !skipped.has(summary) && summary.checkVisibility()) summary.click();
}

onload = () => {
  const found = {};
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument, style = page.head.appendChild(page.createElement("style"));
    const links = followLinks(page);
    // The folds at the foot of a list come after the rows that they bring into sight.
    unfold(page);
    unfold(page);
    found[frame.getAttribute("src")] = screens.map(([width, scheme, css]) => {
      frame.width = width;
      frame.style.colorScheme = scheme;
      style.textContent = css;
      return {...measure(page), amounts: amounts(page), links};
    });
  }
  document.body.textContent = JSON.stringify(found);
};
