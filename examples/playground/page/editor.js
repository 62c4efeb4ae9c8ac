// CodeMirror, showing one file at a time.
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { basicSetup, EditorView } from "codemirror";
import { byId, showIf } from "./dom.js";
import { changed } from "./state.js";

/** @import { ProjectFile } from "./project.js" */

// Laying out a longer text would hold up the page.
const MOST_CHARACTERS = 1e6;

const view = new EditorView({ parent: byId("editor", HTMLElement) });
const language = StreamLanguage.define(lua);

/**
 * Each file keeps its cursor and its history of edits.
 * @type {WeakMap<ProjectFile, EditorState>}
 */
const states = new WeakMap();

/** @param {ProjectFile} file */
function newState(file) {
  const isCut = file.text.length > MOST_CHARACTERS;
  // The editor reads any line end as "\n", but a download should differ only where it was edited.
  const lineEnd = file.text.includes("\r\n") ? "\r\n" : "\n";
  return EditorState.create({
    doc: file.text.slice(0, MOST_CHARACTERS),
    extensions: [
      basicSetup,
      lintGutter(),
      EditorState.readOnly.of(isCut),
      /\.lua$/i.test(file.name) ? language : [],
      // The rows of a map must stay under each other.
      file.use === "map" ? [] : EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": file.name }),
      EditorView.updateListener.of((update) => {
        states.set(file, update.state);
        if (!update.docChanged || isCut) return;
        file.text = update.state.doc.sliceString(0, undefined, lineEnd);
        changed();
      }),
    ],
  });
}

/** @param {ProjectFile} file */
export function edit(file) {
  view.setState(states.get(file) ?? newState(file));
  showIf("cut", view.state.readOnly);
}

/** @param {number} number A finding may be about an earlier text, with more lines. */
function lineAt(number) {
  return view.state.doc.line(Math.min(Math.max(number, 1), view.state.doc.lines));
}

/** @param {{ level: Finding["level"], line: number, text: string }[]} marks */
export function mark(marks) {
  const diagnostics = marks.map(({ level, line, text }) => {
    const { from, to, text: code } = lineAt(line);
    return { from: from + Math.max(0, code.search(/\S/)), to, severity: level, message: text };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

/** @param {number} line */
export function goTo(line) {
  view.dispatch({ selection: { anchor: lineAt(line).from }, scrollIntoView: true });
  view.focus();
}
