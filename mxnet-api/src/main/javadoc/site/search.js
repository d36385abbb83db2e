// Ranks the results of Javadoc's search box: the everyday method first, by any of its names.
// MX.help ranks alike.
(() => {
  "use strict";
  const root = new URL("..", document.currentScript.src);
  const SHOWN = 40;
  const [NAME, OTHER_NAME, TYPE, START, PART, MINOR_PART, SUMMARY] = Array(7).keys();
  const letters = (name) => name.replace(/\([^()]*\)?|_/g, "").toLowerCase();
  const tails = (dotted) => letters(dotted).split(".").map((_, i, parts) => parts.slice(i).join("."));
  const page = (packageName, type) => `${packageName.replaceAll(".", "/")}/${type}.html`;

  // Operators, in the generator's order, and then the hand-written members, types and headings.
  function gather() {
    const members = new Map();
    for (const { p, c, l, u } of memberSearchIndex) {
      const name = l.replace(/\(.*/, "");
      const key = `${p}.${c}#${name}`;
      if (!members.has(key)) {
        const label = `${c}.${name}`;
        const minor = /(Options|Builder)\b/.test(c) || p.endsWith(".ops") || /\.(spi|ffi)$/.test(p);
        members.set(key, { label, note: p, url: `${page(p, c)}#${u ?? l}`, names: tails(label), minor });
      }
    }
    const operators = operatorIndex.map(([route, type, natives, python, summary, preferred]) => {
      const key = `${type}#${route.replace(/.*\./, "")}`;
      const { url } = members.get(key);
      members.delete(key);
      const spelled = `${natives} ${python}`.split(" ").filter(Boolean);
      return {
        label: route,
        note: (preferred ? `Prefer ${preferred}. ` : "") + summary,
        url,
        names: tails(`mx.${route}`),
        spelled,
        others: spelled.flatMap(tails),
        minor: preferred || summary.startsWith("Deprecated.") || route.startsWith("internal()"),
      };
    });
    // A class gives way to an operator whose native name is the same, such as Convolution.
    const natives = new Set(operators.flatMap(({ spelled }) => spelled));
    const types = typeSearchIndex.filter(({ p }) => p).map(({ p, l }) => ({
      label: l,
      note: p,
      url: page(p, l),
      names: tails(`${p}.${l}`),
      minor: p.endsWith(".ops"),
      isType: true,
      ownsName: !l.includes(".") && !natives.has(l),
    }));
    const packages = packageSearchIndex.filter(({ u }) => !u).map(({ l }) => (
      { label: l, note: "Package", url: page(l, "package-summary"), names: [letters(l)] }));
    const headings = manualIndex.map(([label, chapter, url]) => (
      { label, note: `Manual: ${chapter}`, url, names: [letters(label)], isProse: true }));
    const rest = [...members.values()];
    return [
      ...operators, ...types, ...rest.filter((m) => !m.minor), ...headings, ...rest.filter((m) => m.minor), ...packages];
  }

  function rank(entry, query, wanted) {
    const { names, others = [], spelled } = entry;
    // Capitals tell the class Shape from the method shape, and an underscore _mod from mod.
    if (entry.ownsName ? entry.label === query : query.startsWith("_") && spelled?.includes(query)) {
      return NAME - 1;
    } else if (names.includes(wanted) || others.includes(wanted)) {
      if (!spelled && (entry.minor || entry.isType || entry.isProse)) {
        return TYPE;
      }
      return names.includes(wanted) ? NAME : OTHER_NAME;
    }
    const own = [...names, ...others].filter((name) => name.includes(".") === wanted.includes("."));
    if (own.some((name) => name.includes(wanted))) {
      if (entry.minor) {
        return MINOR_PART;
      }
      return own.some((name) => name.startsWith(wanted)) ? START : PART;
    }
    const text = ` ${entry.isProse ? entry.label : ""} ${entry.note}`.toLowerCase();
    const described = spelled || entry.isProse;
    return described && wanted.split(/ +/).every((word) => text.includes(` ${word}`))
      ? SUMMARY + (entry.minor ? 1 : 0) : undefined;
  }

  function find(entries, term) {
    const query = term.trim().replace(/^mxnet\./, "mx.");
    const wanted = letters(query);
    const found = entries
      .map((entry) => ({ entry, place: wanted ? rank(entry, query, wanted) : undefined }))
      .filter(({ place }) => place !== undefined)
      .sort((a, b) => a.place - b.place)
      .slice(0, SHOWN)
      .map(({ entry }) => entry);
    return found.length > 0 ? found : [{ label: "Nothing matches", note: "Try a part of a name, or browse the topics." }];
  }

  const load = (path) => new Promise((onload) => {
    document.head.append(Object.assign(document.createElement("script"), { src: new URL(path, root), onload }));
  });
  const loaded = new Promise((done) => {
    document.readyState === "complete" ? done() : addEventListener("load", done);
  });
  const entries = Promise.all(
    [loaded, load("dev/typedmx/api/doc-files/operators.js"), load("manual/headings.js")]);
  let gathered;

  // Javadoc's own widget keeps the keys and the menu.
  function adopt(box) {
    const widget = box.catcomplete("instance");
    widget._renderMenu = (menu, items) => items.forEach((item) => widget._renderItemData(menu, item));
    widget._renderItem = (menu, { label, note }) => $("<li class='found'>")
      .append($("<div>").append($("<b>").text(label), $("<span>").text(note)))
      .appendTo(menu);
    box.catcomplete("option", {
      delay: 100,
      position: { my: "right top", at: "right bottom", collision: "fit none" },
      source: ({ term }, respond) => entries.then(() => respond(find(gathered ??= gather(), term))),
      select: (event, { item }) => {
        if (item.url) {
          location.href = new URL(item.url, root);
        }
        return false;
      },
    });
    // The manual's pages hand their searches to the front page.
    const asked = new URLSearchParams(location.search).get("q");
    if (asked) {
      box.val(asked).removeClass("watermark").catcomplete("search");
    }
  }

  const box = $("#search-input");
  if (box.data("custom-catcomplete")) {
    adopt(box);
  } else {
    box.on("catcompletecreate", () => adopt(box));
  }
})();
