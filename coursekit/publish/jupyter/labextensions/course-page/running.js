// Brings a new kernel up to where the learner was, by running their earlier cells again.
import { exerciseOf, isCode, isTheCourses, isUntouched, sourceOf } from "./cells.js";

const COUNTS = /^(start_lesson|tally|course_map)\(/m; // what these showed last time may be untrue now
export const isStart = (cell) => isCode(cell) && /^start_lesson\(/m.test(sourceOf(cell));

const wasRun = (cell) => isCode(cell) && cell.model.executionCount !== null;

// `isPassed` is asked about an exercise. `changed` is called whenever the work in hand changes.
export function makeRunner(panel, isPassed, changed) {
  const notebook = panel.content;
  const ran = new Set(); // in this kernel, by id
  let queue = Promise.resolve();
  let jobs = 0;
  let life = 0; // goes up when the kernel is stopped, which drops whatever was waiting

  function markOld() {
    for (const cell of notebook.widgets.filter(isCode)) {
      cell.toggleClass("course-old", COUNTS.test(sourceOf(cell)) && !ran.has(cell.model.id));
    }
    changed();
  }

  function forget() {
    life += 1;
    ran.clear();
    markOld();
  }

  function wasStopped({ model }) {
    return model.outputs.toJSON().some((output) => /KeyboardInterrupt|Runaway/.test(output.ename ?? ""));
  }

  // It was run before, but not in this kernel. A cell that had to be stopped is left alone.
  function isForgotten(cell) {
    if (!isCode(cell) || ran.has(cell.model.id) || wasStopped(cell)) return false;
    return wasRun(cell) || isPassed(exerciseOf(cell));
  }

  const above = (cell) => notebook.widgets.slice(0, notebook.widgets.indexOf(cell));
  const isNew = (cell) => isCode(cell) && !ran.has(cell.model.id) && isTheCourses(cell) && isUntouched(cell);
  const isNeeded = (cell) => isForgotten(cell) || (isStart(cell) && !ran.has(cell.model.id));

  // One at a time, since an error makes a kernel drop the cells that are waiting.
  function runInTurn(choose, last) {
    const began = life;
    const execute = async (cell, metadata) => {
      await panel.sessionContext.ready;
      if (began !== life || cell.isDisposed) return;
      // A restart breaks the promise, and the cell shows that it did not finish.
      await cell.constructor.execute(cell, panel.sessionContext, metadata).catch(console.warn);
    };
    jobs += 1;
    if (last) last.model.executionState = "running"; // it shows [*] while it waits
    changed();
    queue = queue.then(async () => {
      for (const cell of choose()) await execute(cell, { catchingUp: true, tags: ["raises-exception"] });
      if (last) await execute(last, {});
      if (last && !last.isDisposed) last.model.executionState = "idle";
      jobs -= 1;
      changed();
    });
    return queue;
  }

  panel.sessionContext.iopubMessage.connect((_, { header }) => header.msg_type === "execute_input" && markOld());
  const listen = () =>
    panel.sessionContext.session?.kernel?.anyMessage.connect((_, { msg, direction }) => {
      if (direction === "send" && msg.header.msg_type === "execute_request") ran.add(msg.metadata.cellId);
    });
  panel.sessionContext.kernelChanged.connect((_, { oldValue }) => {
    if (oldValue) forget();
    listen();
  });
  panel.sessionContext.statusChanged.connect((_, status) => /restarting|dead/.test(status) && forget());
  listen();
  queueMicrotask(markOld);

  return {
    isBusy: () => jobs > 0,
    isBehind: () => notebook.widgets.some((cell) => isForgotten(cell) && !isStart(cell)),
    // Jupyter itself would refuse to run a cell while the kernel is starting.
    isReadyFor: (cell) => !jobs && /idle|busy/.test(panel.sessionContext.kernelDisplayStatus) && !above(cell).some(isNeeded),
    lastRun: () => notebook.widgets.findLast(wasRun),
    // Where the learner stopped, if there are cells to try between there and this one.
    unseenAbove(cell) {
      const unseen = above(cell).slice(above(cell).findLastIndex(wasRun) + 1);
      return unseen.some(isCode) ? unseen[0] : null;
    },
    run: (cell) => runInTurn(() => above(cell).filter(isNeeded), cell),
    runAbove: (cell) => runInTurn(() => above(cell).filter(isCode)),
    catchUpTo: (cell) =>
      runInTurn(() => [...above(cell).filter((each) => isNeeded(each) || (isNew(each) && !wasStopped(each))), ...[cell].filter(isNeeded)]),
    dropWaiting: () => (life += 1),
    startAfresh: () => notebook.widgets.filter(isStart).forEach((cell) => ran.delete(cell.model.id)),
  };
}
