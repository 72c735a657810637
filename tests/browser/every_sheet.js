// Taps every button on the page and in each sheet that opens, with the empty fields filled in.
// Changes are noted and refused, so that the page stays as it is throughout.

/* exported tapEverything */
async function tapEverything(names, known) {
  const [sent, opened, lines, tapped, deadEnds] = [[], new Set(), new Set(), new Set(known), []];
  const pause = () => new Promise((go) => setTimeout(go));
  let waiting = 0;

  const realFetch = window.fetch;
  window.fetch = async (url, options) => {
    if (options?.method === "POST") {
      if (typeof options.body === "string") sent.push([url, JSON.parse(options.body)]);
      return Response.json({ error: "Held back." }, { status: 400 });
    }
    waiting += 1;
    try {
      const response = await realFetch(url, options);
      return new Response(await response.blob(), response);
    } finally {
      setTimeout(() => (waiting -= 1), 20);
    }
  };
  window.navigation.addEventListener("navigate", (event) => event.preventDefault());
  window.print = HTMLInputElement.prototype.click = () => {};

  // Every sheet clears its last refusal as it opens, and that tells which line of which script opened it.
  const text = Object.getOwnPropertyDescriptor(Node.prototype, "textContent");
  Object.defineProperty(HTMLParagraphElement.prototype, "textContent", {
    ...text,
    set(words) {
      if (this.matches("dialog .error") && !words) for (const [, line] of new Error().stack.matchAll(/static\/js\/(\S+?:\d+)/g)) lines.add(line);
      text.set.call(this, words);
    },
  });

  const sheets = () => [...document.querySelectorAll("dialog[open]")];
  const top = () => sheets().find((sheet) => sheet.contains(document.activeElement)) ?? sheets().pop();
  const alike = (words) => words.replace(new RegExp(`\\b(${names.join("|")})\\b|\\d+`, "g"), "_");
  const place = () => (top() ? `${top().id} ${alike(top().querySelector("h2").textContent)}` : "");
  const label = (button) => (button.querySelector(".card, .mini") ? "a card" : (button.ariaLabel ?? button.textContent));

  function buttons() {
    const within = top() ?? document;
    for (const details of within.querySelectorAll("details")) details.open = true;
    return [...within.querySelectorAll("button:enabled:not([data-close])")].filter((button) => button.checkVisibility());
  }

  async function tap(button) {
    for (const input of (top() ?? document).querySelectorAll("input:not([type]), input[type=text], input[type=password]")) {
      if (input.value || !(top() || input.required)) continue;
      input.value = input.inputMode && input.inputMode !== "text" ? "5" : "Zed";
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    button.click();
    do await pause().then(pause);
    while (waiting || document.querySelector("[data-guarded][aria-disabled]"));
    for (const sheet of sheets()) opened.add(sheet.id);
  }

  async function reach(path) {
    for (const sheet of sheets()) sheet.close();
    await pause().then(pause);
    for (const words of path) {
      const button = buttons().find((each) => label(each) === words);
      if (!button) return false;
      await tap(button);
    }
    return true;
  }

  const [paths, modes] = [[[]], []];
  while (paths.length) {
    const path = paths.pop();
    while (await reach(path)) {
      const here = place();
      const key = (button) => `${here.startsWith("list") ? alike(path.join()) : here} / ${alike(label(button))}`;
      const untapped = () => buttons().filter((button) => !tapped.has(key(button)));
      let left;
      while (place() === here && (left = untapped()).length) {
        const [words, id] = [label(left[0]), key(left[0])];
        tapped.add(id);
        await tap(left[0]);
        if (place() && place() !== here) paths.push([...path, words]);
        else if (!here && untapped().length >= left.length) modes.push(words);
        else deadEnds.push(id);
      }
      if (left.length) continue;
      // A button that brought up others is tapped once more, in case one of those put the rest away.
      if (here || !modes.length) break;
      await reach([modes.pop()]);
    }
  }
  return { sent, deadEnds, opened: [...opened], lines: [...lines] };
}
