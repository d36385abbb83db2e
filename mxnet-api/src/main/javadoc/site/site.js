// Lays out what the comments cannot, since an IDE shows them too. Every page reads well without it.
(() => {
  "use strict";
  const root = new URL("..", document.currentScript.src);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const target = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));

  function extendMenu() {
    const pages = {
      Manual: "manual/index.html",
      Topics: "dev/typedmx/api/doc-files/topics.html",
      Operators: "dev/typedmx/api/doc-files/operators.html",
    };
    const items = Object.entries(pages).map(([textContent, path]) => {
      const item = element("li");
      item.append(element("a", { href: new URL(path, root).href, textContent }));
      return item;
    });
    document.querySelector("ul.nav-list > li")?.after(...items);
  }

  // What an entry says before its example and parameters, which are each overload's own.
  function description(detail) {
    const nodes = [...detail.querySelector(":scope > .block")?.childNodes ?? []];
    const end = nodes.findIndex((node) => node.matches?.("h4, p.names"));
    return nodes.slice(0, end < 0 ? undefined : end).map((node) => node.textContent).join("").trim();
  }

  // Gives one entry the signatures and anchors of another, and removes that.
  function absorb(entry, other, place) {
    place(...all(".member-signature", other));
    entry.prepend(...[other, ...all("[id]", other)].map(({ id }) => element("span", { id })));
    other.parentElement.remove();
  }

  // A method with and without its lambda is one entry. So are operators that share a description.
  function joinOverloads() {
    const name = (detail) => detail?.querySelector("h3").textContent;
    const text = (detail) => all(".block", detail).map((block) => block.textContent).join();
    const tags = (detail) => all("dl.notes > dd", detail).map((tag) => tag.textContent);
    all("section.detail:has(> h3)").forEach((detail, i, details) => {
      const next = details[i + 1];
      if (name(next) === name(detail) && text(detail) === text(next)
          && (detail.querySelector(".names") || tags(detail).every((tag) => tags(next).includes(tag)))) {
        absorb(next, detail, (...signatures) => next.querySelector(".member-signature").before(...signatures));
      }
    });
  }

  // The later overloads fold their own examples and parameters away, beneath the first one's.
  function foldOverloads() {
    const first = new Map();
    for (const detail of all("section.detail:has(p.names)")) {
      const key = detail.querySelector("h3").textContent + description(detail);
      const entry = first.get(key);
      const own = detail.querySelector(".block > h4");
      if (!entry || !own) {
        first.set(key, detail);
        continue;
      }
      const call = detail.querySelector(".member-signature .parameters")?.textContent ?? "()";
      const fold = element("details", { className: "overload" });
      const body = element("div", { className: "block" });
      const nodes = [...own.parentElement.childNodes];
      body.append(detail.querySelector("p.names"), ...nodes.slice(nodes.indexOf(own)));
      const label = detail.querySelector("h3").textContent.trim() + call.replace(/\s+/g, " ");
      fold.append(element("summary", { textContent: label }), body, ...all(":scope > dl.notes", detail));
      entry.append(fold);
      absorb(entry, detail, (...signatures) => all(":scope > .member-signature", entry).at(-1).after(...signatures));
    }
  }

  // A search result should open at the top of its method, with the names in sight.
  function raiseNames() {
    for (const names of all("section.detail p.names")) {
      const detail = names.closest("section.detail");
      for (const tag of all("[id]", names)) {
        detail.prepend(element("span", { id: tag.id }));
        tag.removeAttribute("id");
      }
      all(".member-signature", detail).at(-1).after(names);
      names.append(" ", ...detail.querySelector("p.topic")?.childNodes ?? []);
      detail.querySelector("p.topic")?.remove();
    }
  }

  // The Parameters section already says what the @param tags do, except about the lambda.
  function tidyParameters() {
    for (const list of all("section.detail dl.parameters")) {
      for (const term of all(":scope > dt > code", list)) {
        const [name, ...type] = term.textContent.split(" : ");
        term.replaceChildren(element("b", { textContent: name }), " : " + type.join(" : "));
      }
      const title = list.closest("section.detail").querySelector("dl.notes > dt");
      if (title?.textContent !== "Parameters:") {
        continue;
      }
      while (title.nextElementSibling?.tagName === "DD") {
        const tag = title.nextElementSibling;
        tag.remove();
        if (tag.firstChild.textContent === "options") {
          const term = element("dt");
          term.append(element("code", { className: "lambda", textContent: "options" }));
          tag.firstChild.remove();
          tag.firstChild.textContent = tag.firstChild.textContent.replace(/^ - a/, "A");
          list.append(term, tag);
        }
      }
      title.remove();
    }
    for (const title of all("section.detail dl.notes > dt")) {
      title.textContent = title.textContent.replace(/:$/, "");
    }
  }

  function addFilter() {
    const tables = all("table.operators:not(.by-topic)");
    const none = element("p", { textContent: "No method matches." });
    const box = element("input", { type: "search", className: "filter", placeholder: "Filter by name or summary" });
    box.setAttribute("aria-label", box.placeholder);
    const apply = () => {
      const wanted = box.value.trim().toLowerCase();
      for (const table of tables) {
        const rows = all("tbody tr", table);
        rows.forEach((row) => (row.hidden = !row.textContent.toLowerCase().includes(wanted)));
        table.hidden = rows.every((row) => row.hidden);
      }
      none.hidden = tables.some((table) => !table.hidden);
    };
    // The history's entry keeps the text, so that Back and Reload find the page as it was.
    box.addEventListener("input", () => {
      history.replaceState({ filter: box.value }, "");
      apply();
    });
    if (tables.length > 0) {
      tables[0].before(box, none);
      box.value = history.state?.filter ?? "";
      apply();
    }
  }

  // Javadoc keeps the line break after {@code, and the space after each line's asterisk.
  function trimCode() {
    for (const block of all("div.block pre")) {
      if (!block.querySelector("a")) {
        const text = block.textContent.replace(/^\n/, "").trimEnd();
        block.textContent = /^\S/m.test(text) ? text : text.replace(/^ /gm, "");
      }
    }
  }

  function render(formula) {
    const rendered = element("span");
    try {
      const displayMode = formula.tagName === "DIV";
      katex.render(formula.textContent, rendered, { displayMode, strict: false });
      formula.replaceChildren(rendered);
    } catch (error) {
      formula.title = error.message; // The TeX stays, as an IDE would show it.
    }
  }

  // The wanted method comes first, and the rest in short turns that keep the page responsive.
  function renderFormulas() {
    const wanted = target()?.closest("section.detail");
    const first = wanted ? all(".math", wanted) : [];
    const rest = all(".math").filter((formula) => !first.includes(formula));
    first.forEach(render);
    (function turn() {
      if (rest.length > 0) {
        rest.splice(0, 25).forEach(render);
        setTimeout(turn);
      }
    })();
  }

  // The page has moved since the browser scrolled to the address's fragment.
  function scrollToTarget() {
    target()?.scrollIntoView();
  }

  extendMenu();
  joinOverloads();
  raiseNames();
  tidyParameters();
  foldOverloads();
  trimCode();
  addFilter();
  document.head.append(element("script", { src: new URL("site/search.js", root) }));
  if (document.querySelector(".math")) {
    const onload = () => {
      renderFormulas();
      scrollToTarget();
    };
    document.head.append(
      element("link", { rel: "stylesheet", href: new URL("katex/katex.min.css", root) }),
      element("script", { src: new URL("katex/katex.min.js", root), onload }));
  }
  scrollToTarget();
})();
