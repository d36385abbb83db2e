// Lays out what the comments cannot, since an IDE shows them too. Every page reads well without it.
(() => {
  "use strict";
  const root = new URL("..", document.currentScript.src);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const target = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));

  function linkToIndex() {
    const href = new URL("dev/typedmx/api/doc-files/operators.html", root).href;
    const item = element("li");
    item.append(element("a", { href, textContent: "Operators" }));
    document.querySelector("ul.nav-list > li")?.after(item);
  }

  // Overloads that share a description are shown as one entry with several signatures.
  function joinOverloads() {
    const text = (detail) => all(".block", detail).map((block) => block.textContent).join();
    const tags = (detail) => all("dl.notes > dd", detail).map((tag) => tag.textContent);
    const details = all("section.detail");
    details.forEach((detail, i) => {
      const next = details[i + 1];
      const name = detail.querySelector("h3").textContent;
      if (next?.querySelector("h3").textContent === name && text(detail) === text(next)
          && (detail.querySelector(".names") || tags(detail).every((tag) => tags(next).includes(tag)))) {
        const first = next.querySelector(".member-signature");
        first.before(...all(".member-signature", detail));
        const anchors = [detail, ...all("[id]", detail)].map(({ id }) => element("span", { id }));
        detail.parentElement.remove();
        next.prepend(...anchors);
      }
    });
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
    const tables = all("table.operators");
    const box = element("input", { type: "search", className: "filter", placeholder: "Filter by name or summary" });
    box.setAttribute("aria-label", box.placeholder);
    box.addEventListener("input", () => {
      const wanted = box.value.trim().toLowerCase();
      for (const table of tables) {
        const rows = all("tbody tr", table);
        rows.forEach((row) => (row.hidden = !row.textContent.toLowerCase().includes(wanted)));
        table.hidden = rows.every((row) => row.hidden);
      }
    });
    tables[0]?.before(box);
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

  linkToIndex();
  joinOverloads();
  raiseNames();
  tidyParameters();
  trimCode();
  addFilter();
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
