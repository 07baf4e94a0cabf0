// The Ace editor in place of a text box, which stays in use if Ace did not load.

export function startEditor(box, { onEdit, onTry, onSave }) {
  box.addEventListener("input", () => onEdit(box.value));
  if (!window.ace) return { show: (draft) => (box.value = draft.fields.code), mark() {} };

  ace.config.set("useStrictCSP", true);
  ace.config.set("basePath", "/static/ace/src");
  let caret = document.activeElement === box ? box.selectionEnd : null; // of someone who is already typing
  const place = document.createElement("div");
  box.after(place);
  box.hidden = true;
  const editor = ace.edit(place, {
    theme: { cssClass: "ace-grader" },
    useWorker: false,
    showPrintMargin: false,
    showFoldWidgets: false,
    enableKeyboardAccessibility: true,
    textInputAriaLabel: box.ariaLabel,
  });
  editor.renderer.setPadding(8);
  editor.commands.addCommands([
    { name: "try", bindKey: { win: "Ctrl-Enter", mac: "Cmd-Enter|Ctrl-Enter" }, exec: onTry },
    { name: "save", bindKey: { win: "Ctrl-S", mac: "Cmd-S" }, exec: onSave },
  ]);

  const sessions = new Map(); // so that each draft keeps its cursor, and what can be undone
  let marks = [];
  let file;

  // A mark follows its line, and goes once that line is edited.
  function paint() {
    const { session } = editor;
    const lines = session.doc.getAllLines();
    const extension = (name) => name.split(".").pop().toLowerCase();
    const isHere = (mark) => (file.path ? mark.file === file.path : extension(mark.file) === extension(file.name));
    const rowOf = ({ line, text }) =>
      lines[line - 1] === text ? line - 1 : lines.indexOf(text) === lines.lastIndexOf(text) ? lines.indexOf(text) : -1;
    const found = marks.filter(isHere).map((mark) => ({ row: rowOf(mark), text: mark.why, type: "error" })).filter(({ row }) => row >= 0);
    for (const id of session.painted ?? []) session.removeMarker(id);
    session.painted = found.map(({ row }) => session.addMarker(new ace.Range(row, 0, row, 1), "faulty-line", "fullLine"));
    session.setAnnotations(found);
    return found[0]?.row;
  }

  editor.on("change", () => onEdit((box.value = editor.getValue())));
  editor.on("input", () => marks.length && paint());

  return {
    show(draft) {
      const text = (box.value = draft.fields.code);
      if (sessions.get(draft)?.getValue() !== text) {
        const session = ace.createEditSession(text);
        const { mode } = ace.require("ace/ext/modelist").getModeForPath(draft.file);
        session.setOptions({ useWorker: false, newLineMode: "unix", mode });
        sessions.set(draft, session);
      }
      file = { name: draft.file, path: draft.fields.was_path };
      editor.setSession(sessions.get(draft));
      if (caret !== null) {
        editor.moveCursorToPosition(editor.session.doc.indexToPosition(caret));
        editor.focus();
        caret = null;
      }
      paint();
    },
    mark(newMarks) {
      marks = newMarks;
      const row = paint();
      if (row !== undefined && !editor.isFocused()) editor.scrollToLine(row, true);
    },
  };
}
