import { KEYWORDS, MODE, quote } from "./language.js";
import { firstToken, isFinished, offsetOf, statementAt, statementsOf } from "./statements.js";

/** The SQL editor. Tab leaves it, as it does any other field; Ctrl-Space completes. */
export class Editor {
  #view;
  #mistake = null;
  #chosen = [];
  #onChoice;

  /**
   * `names()` gives the tables, columns and indexes to complete. `onChoice` is called with `current()` whenever that may change.
   * With a `draftKey`, the text is kept under that key until the tab is closed.
   */
  constructor(container, { names = () => [], onChoice = () => {}, draftKey } = {}) {
    this.#onChoice = onChoice;
    this.#view = CodeMirror(container, {
      value: (draftKey && sessionStorage.getItem(draftKey)) ?? "",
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
      if (draftKey) {
        sessionStorage.setItem(draftKey, this.text);
      }
    });
    this.#view.on("cursorActivity", () => this.#markCurrent());
    this.#markCurrent();
  }

  get text() {
    return this.#view.getValue();
  }

  /** Replaces the text, and forgets what could be undone. */
  set text(text) {
    this.#view.setValue(text);
    this.#view.clearHistory();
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

  /** Every statement, each with the `line` and `column` of its start. */
  all() {
    return this.#located(statementsOf(this.#view.getValue()), 0);
  }

  /** The selected statements, or else the one at the cursor. */
  current() {
    const from = this.#view.indexFromPos(this.#view.getCursor("from"));
    if (this.#view.somethingSelected()) {
      return this.#located(statementsOf(this.#view.getRange(this.#view.getCursor("from"), this.#view.getCursor("to"))), from);
    }
    const script = this.#view.getValue();
    const chosen = statementAt(script, statementsOf(script), from);
    return this.#located(chosen ? [chosen] : [], 0);
  }

  /**
   * Underlines the word at a position in a statement, or without a position its first word, unless the statement has
   * been edited since it was sent.
   */
  markMistake({ start, text }, line = 1, column = 1) {
    if (!this.#view.getValue().startsWith(text, start)) {
      return;
    }
    const offset = Math.min(offsetOf(text, line, column), text.length - 1);
    this.#mistake = this.#mark(start + offset, firstToken(text.slice(offset)).length, "mistake");
    this.#view.setCursor(this.#view.posFromIndex(start + offset));
  }

  clearMistake() {
    this.#mistake?.clear();
  }

  /** A selection already shows what will run, so it gets no mark. */
  #markCurrent() {
    const statements = this.current();
    this.#chosen.forEach((mark) => mark.clear());
    this.#chosen = this.#view.somethingSelected() ? [] : statements.map(({ start, text }) => this.#mark(start, text.length, "chosen"));
    this.#onChoice(statements);
  }

  #mark(start, length, className) {
    return this.#view.markText(this.#view.posFromIndex(start), this.#view.posFromIndex(start + length), { className });
  }

  /** Lines and columns count from 1, and columns count code points, as in the node's errors. */
  #located(statements, offset) {
    const script = this.#view.getValue();
    let place = { start: 0, line: 1, column: 1 };
    return statements.map(({ start, text }) => {
      const passed = script.slice(place.start, offset + start).split("\n");
      const column = (passed.length > 1 ? 1 : place.column) + [...passed.at(-1)].length;
      place = { start: offset + start, line: place.line + passed.length - 1, column };
      return { ...place, text };
    });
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
