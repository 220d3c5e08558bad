// The user's files, as a list of [path, File]: collecting them, and keeping them for a reload.

// What the page reads, with the likeliest main file of a folder first.
const MODELS = ['glb gltf vrm', 'lh ls', 'md3 md2 mdl', 'zoe', 'obj', 'json', 'lm'];
const IMAGES = 'png gif bmp tga jpg jpeg webp';
const NEED_CONVERTING = 'fbx dae x md5mesh smd bvh blend';
const MOST_FILES = 20000;

const hasExtension = (path, list) => list.split(' ').includes(path.split('.').pop().toLowerCase());
export const isImage = path => hasExtension(path, IMAGES);
export const needsConverting = path => hasExtension(path, NEED_CONVERTING);
export const nameOf = path => path.split('/').pop();
export const stemOf = path => nameOf(path).replace(/\.[^.]*$/, '');

// A path that begins with a dash would be read as a flag.
export const asOperand = path => path.startsWith('-') ? `./${path}` : path;

// The files that could be the model, best first. Images count only if nothing else does.
export function candidates(files) {
  const shown = files.filter(([path]) => !nameOf(path).startsWith('.'));
  const rank = path => MODELS.findIndex(list => hasExtension(path, list));
  const depth = path => path.split('/').length;
  const models = shown.filter(([path]) => rank(path) >= 0).sort(([a, fileA], [b, fileB]) =>
    rank(a) - rank(b) || depth(a) - depth(b) || fileB.size - fileA.size);
  const others = [needsConverting, isImage, () => true].map(test => shown.filter(([path]) => test(path)));
  return ([models, ...others].find(list => list.length) ?? []).map(([path]) => path);
}

export const pickedFiles = input => [...input.files].map(file => [file.webkitRelativePath || file.name, file]);

async function collect(entry, files) {
  if (files.length > MOST_FILES) throw new Error(`That is more than ${MOST_FILES} files. Drop only the model's own folder.`);
  if (entry.isFile) {
    files.push([entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))]);
    return;
  }
  const reader = entry.createReader();
  const readMore = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch; (batch = await readMore()).length;) for (const inner of batch) await collect(inner, files);
}

export async function droppedFiles(transfer) {
  // The items are readable only during the event, so all are taken before the first wait.
  const items = [...transfer.items].filter(item => item.kind === 'file')
      .map(item => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await collect(entry, files);
    else files.push([file.name, file]);
  }
  return files;
}

// ---- The browser's own storage. Without it, as in some private windows, a reload loses the model. ----

function inStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open('zoetrope');
    opening.onupgradeneeded = () => opening.result.createObjectStore('files');
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction('files', mode);
      const request = act(transaction.objectStore('files'));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    };
  }).catch(() => undefined);
}

const MOST_KEPT_BYTES = 200 << 20;

export function keepFiles(files) {
  const fits = files.reduce((sum, [, file]) => sum + file.size, 0) <= MOST_KEPT_BYTES;
  return inStore('readwrite', store => store.put(fits ? files : [], 'last'));
}

export const keptFiles = async () => await inStore('readonly', store => store.get('last')) ?? [];
