import { KEYWORDS, MODE, quote } from "./language.js";
import { firstToken, isFinished, offsetOf, statementsOf } from "./statements.js";

const DRAFT = "halite.draft";

/** The SQL editor. Tab leaves it, as it does any other field; Ctrl-Space completes. */
export class Editor {
  #view;
  #mistake = null;

  /** `names()` gives the tables, columns and indexes to complete. */
  constructor(container, names) {
    this.#view = CodeMirror(container, {
      value: sessionStorage.getItem(DRAFT) ?? "",
      mode: MODE,
      theme: "halite",
      lineNumbers: true,
      lineWrapping: true,
      smartIndent: false,
      screenReaderLabel: "SQL",
      extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Space": "autocomplete" },
      hintOptions: { hint: (view) => completions(view, names()) },
    });
    this.#view.on("change", () => {
      this.clearMistake();
      sessionStorage.setItem(DRAFT, this.#view.getValue());
    });
  }

  get isEmpty() {
    return this.#view.getValue().trim() === "";
  }

  /** Redraws the editor, which is needed whenever it becomes visible. */
  show() {
    this.#view.refresh();
  }

  focus() {
    this.#view.focus();
  }

  /** Appends text as a new statement, and puts the cursor at its start. */
  append(text) {
    const kept = this.#view.getValue().trimEnd();
    const lead = kept === "" ? "" : kept + (isFinished(kept) ? "\n\n" : "\n;\n\n");
    this.#view.setValue(lead + text);
    this.#view.setCursor(this.#view.posFromIndex(lead.length));
  }

  all() {
    return statementsOf(this.#view.getValue());
  }

  /** The selected statements, or else the one at the cursor. A cursor between two picks the second, unless it is on the first's last line. */
  current() {
    const from = this.#view.indexFromPos(this.#view.getCursor("from"));
    if (this.#view.somethingSelected()) {
      return statementsOf(this.#view.getSelection()).map(({ start, text }) => ({ start: from + start, text }));
    }
    const all = this.all();
    const before = all.findLast(({ start }) => start <= from);
    const onItsLines = before && this.#view.getCursor().line <= this.#view.posFromIndex(before.start + before.text.length).line;
    const chosen = onItsLines ? before : (all.find(({ start }) => start > from) ?? before);
    return chosen ? [chosen] : [];
  }

  /** Underlines the word at a position in a statement, unless the statement has been edited since it was sent. */
  markMistake({ start, text }, line, column) {
    if (!this.#view.getValue().startsWith(text, start)) {
      return;
    }
    const offset = Math.min(offsetOf(text, line, column), text.length - 1);
    const word = firstToken(text.slice(offset));
    const from = this.#view.posFromIndex(start + offset);
    const to = this.#view.posFromIndex(start + offset + word.length);
    this.#mistake = this.#view.markText(from, to, { className: "mistake" });
    this.#view.setCursor(from);
  }

  clearMistake() {
    this.#mistake?.clear();
  }
}

function completions(view, names) {
  const to = view.getCursor();
  const [typed] = view.getLine(to.line).slice(0, to.ch).match(/[\p{L}\p{N}_]*$/u);
  const fits = (word) => word.toLowerCase().startsWith(typed.toLowerCase());
  return {
    list: [...new Set([...names.filter(fits).map(quote), ...KEYWORDS.filter(fits)])],
    from: { line: to.line, ch: to.ch - typed.length },
    to,
  };
}
