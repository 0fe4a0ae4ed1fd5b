// A novel has thousands of marks, so each text is one stop for Tab and the arrows move within it.
// Without this script a mark is a plain link to its word, below the text.
const dialog = document.querySelector("dialog");
document.querySelector("#keys").hidden = false;
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

for (const text of document.querySelectorAll(".passages")) {
  const marks = [...text.querySelectorAll(".words a")];
  let current = marks[0];
  for (const mark of marks.slice(1)) mark.tabIndex = -1;

  text.addEventListener("focusin", ({ target }) => {
    if (!target.matches("a")) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });

  text.addEventListener("click", (event) => {
    const mark = event.target.closest("a");
    if (!mark) return;
    event.preventDefault();
    mark.focus();
    const card = document.querySelector(mark.hash).cloneNode(true);
    dialog.lastElementChild.replaceChildren(...card.childNodes);
    dialog.showModal();
  });

  text.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const place = marks.indexOf(current);
    const forward = getComputedStyle(current).direction === "rtl" ? -1 : 1;
    const elsewhere = (mark) => mark.parentNode !== current.parentNode;
    const moves = {
      ArrowRight: () => marks[place + forward],
      ArrowLeft: () => marks[place - forward],
      ArrowDown: () => marks.slice(place).find(elsewhere),
      ArrowUp: () => marks.slice(0, place).findLast(elsewhere)?.parentNode.firstElementChild,
    };
    const next = moves[event.key]?.();
    if (next) {
      event.preventDefault();
      next.focus();
    }
  });
}
