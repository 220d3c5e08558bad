// Runs tool.wasm, which is the zoetrope program, on the user's files. See src/web/tool.c.
// Each run gets a new instance and a new file system in memory.
import {codecImports} from './codecs.js';
import {NotReady, dracoImports, webpImports} from './decoders.js';
import * as shim from './vendor/wasi/index.js';
import {Memory, compile, serve, simplifierImports} from './wasm.js';

let program;

// A folder may hold far more than the model, so a file is read only when the program reads it.
function lazyFile(blob) {
  let data;
  return Object.defineProperties(new shim.File([]), {
    size: {get: () => BigInt(blob.size)},
    data: {get: () => data ??= new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob))},
    isInput: {value: true},
  });
}

function fileSystem(files) {
  const root = new shim.PreopenDirectory('.', new Map());
  for (const [path, blob] of files) {
    const names = path.split('/');
    let folder = root.dir;
    for (const name of names.slice(0, -1)) {
      if (!folder.contents.has(name)) {
        folder.contents.set(name, Object.assign(new shim.Directory(new Map()), {parent: folder}));
      }
      folder = folder.contents.get(name);
    }
    folder.contents.set(names.at(-1), lazyFile(blob));
  }
  return root;
}

function writtenFiles(folder, prefix = '') {
  return [...folder.contents].flatMap(([name, entry]) =>
    entry.contents ? writtenFiles(entry, `${prefix}${name}/`) : entry.isInput ? [] : [[prefix + name, entry.data]]);
}

// The program takes this for a terminal, and draws its progress bar on it.
function terminal() {
  const decoder = new TextDecoder();
  const stream = new shim.ConsoleStdout(bytes => {
    const text = decoder.decode(bytes, {stream: true});
    stream.text += text;
    const bar = stream.text.match(/\r\[[#.]*\] +(\d+)% ([^\r\x1b]*)\x1b\[K$/);
    if (!bar) return;
    stream.text = stream.text.slice(0, bar.index);
    postMessage({progress: [bar[1] / 100, bar[2]]});
  });
  stream.text = '';
  return stream;
}

async function load() {
  program ??= await compile('tool.wasm');
}

async function attempt({entry, words, extras = [], files}, images) {
  const [root, out, log, memory] = [fileSystem(files), terminal(), terminal(), new Memory()];
  const wasi = new shim.WASI([], [], [new shim.OpenFile(new shim.File([])), out, log, root], {debug: false});
  const instance = await WebAssembly.instantiate(program, {
    wasi_snapshot_preview1: wasi.wasiImport,
    host: {...simplifierImports(memory), ...await codecImports(memory), ...webpImports(memory, images),
           ...dracoImports(memory)},
  });
  memory.exports = instance.exports;
  wasi.initialize(instance);

  const list = Uint32Array.from([...['zoetrope', ...words].map(word => memory.copy(word)), 0]);
  const status = memory.call(entry, words.length + 1, new Uint8Array(list.buffer), ...extras);
  const messages = log.text.replaceAll('\r\x1b[K', '').replace(/^zoetrope: /gm, '').trim();
  if (status !== 0) throw new Error(messages || `The program ended with status ${status}.`);
  return {text: out.text, messages, files: writtenFiles(root.dir)};
}

async function run(job) {
  await load();
  for (const images = []; ;) {
    try {
      return await attempt(job, images);
    } catch (error) {
      if (!(error instanceof NotReady)) throw error;
      await error.promise;
    }
  }
}

serve({load, run});
