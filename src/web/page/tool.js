// Jobs for the zoetrope program, which runs in a worker of its own so that the show plays on.
import {wordsOf} from './address.js';
import {element} from './dom.js';
import {asOperand, stemOf} from './files.js';
import {beginTask} from './notices.js';
import {WorkerHandle} from './worker.js';

const [PACK, PALETTE] = ['.page-model', '.page-palette'];

const worker = new WorkerHandle('tool-worker.js');

// Starts the download early. A failure is reported by the job that needs the program.
export const preloadTool = () => worker.call('load').catch(() => {});

async function runJob(title, request) {
  const task = beginTask(title, () => worker.stop());
  try {
    return await worker.call('run', request, task.report);
  } finally {
    task.end();
  }
}

export const operandsOf = model => model ? [asOperand(model)] : [];

// Reads and prepares a model. `about` lists its meshes and clips, and the program's flags.
export async function readModel(files, model, flags) {
  const words = ['bake', ...operandsOf(model), ...wordsOf(flags)];
  const result = await runJob(`Reading ${model || 'the character'}`, {entry: 'tool_open', words, extras: [PACK, PALETTE], files});
  const written = new Map(result.files);
  return {pack: written.get(PACK), palette: written.get(PALETTE), about: JSON.parse(result.text), warnings: result.messages};
}

// An export of several files is saved as one ZIP.
async function save(files, name) {
  let bytes = files[0][1];
  if (files.length > 1) {
    const {zipSync} = await import('./vendor/fflate.js');
    [name, bytes] = [`${stemOf(name)}.zip`, zipSync(Object.fromEntries(files), {level: 0})];
  }
  const href = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
  element('a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Runs a command line that ends in "--out NAME", and saves what it writes. Returns what it printed.
export async function download(files, words, entry = 'tool_run', extras = []) {
  const name = words.at(-1);
  const result = await runJob(`Making ${name}`, {entry, words, extras, files});
  await save(result.files, name);
  return [result.text.trim(), result.messages].filter(Boolean).join('\n');
}
