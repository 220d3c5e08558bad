// Uses the page as a visitor would, and holds its pixels against the desktop's.
//     node test_page.mjs CHROMIUM BUILD
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {createHash} from 'node:crypto';
import {mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {gzipSync} from 'node:zlib';

import {openTab, serve} from './browser.mjs';

const [chromium, build] = process.argv.slice(2);
const [WIDTH, HEIGHT, LINKS_HEIGHT, SECONDS] = [960, 540, 40, 2.25];
const SKELETON_BUTTON = {x: 775, y: 37 + LINKS_HEIGHT};
const MIDDLE = {x: WIDTH / 2, y: HEIGHT / 2};

const folder = join(build, 'web');
const scratch = mkdtempSync(join(tmpdir(), 'zoetrope-'));
const site = await serve(folder);
const complaints = [], requests = [];
const tab = await openTab(chromium, join(scratch, 'profile'), (method, event) => {
  if (method === 'Runtime.exceptionThrown') complaints.push(event.exceptionDetails.exception.description);
  if (method === 'Runtime.consoleAPICalled') complaints.push(event.args[0].value);
  if (method === 'Log.entryAdded' && event.entry.level === 'error') complaints.push(event.entry.text);
  if (method === 'Network.requestWillBeSent') requests.push(event.request.url);
});

const zoetrope = (...words) => execFileSync(join(build, 'zoetrope'), words, {stdio: 'pipe'}).toString();

function onDesktop(show, keys = '', ...model) {
  const words = [show, SECONDS, WIDTH, HEIGHT, keys, ...model];
  const pixels = execFileSync(join(build, 'tests/web/desktop'), words, {maxBuffer: 1 << 24});
  return createHash('sha256').update(pixels).digest('hex');
}

async function until(what, holds) {
  for (const deadline = Date.now() + 60000; !await holds(); await sleep(20)) {
    assert.deepEqual(complaints, []);
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
  }
}

// The same hash, of the canvas as it is now.
const snapshot = () => tab.run(async () => {
  const canvas = document.querySelector('canvas');
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const hash = await crypto.subtle.digest('SHA-256', copy.getImageData(0, 0, canvas.width, canvas.height).data);
  return [...new Uint8Array(hash)].map(byte => byte.toString(16).padStart(2, '0')).join('');
});

async function settled() {
  await tab.run(() => new Promise(requestAnimationFrame));
  await until('the page to rest', () => tab.run(() => document.querySelector('canvas').ariaBusy === 'false'));
  return snapshot();
}

const shown = name => until(name, () => tab.run(title => document.title === title, `Zoetrope: ${name}`));

async function visit(address, name) {
  await tab.send('Page.navigate', {url: 'about:blank'});
  await tab.send('Page.navigate', {url: site + address});
  await shown(name);
}

const visitStill = name => visit(`?still=${SECONDS}#${name}`, name);
const key = name => tab.send('Input.dispatchKeyEvent', {type: 'keyDown', key: name});
const mouse = (type, at) => tab.send('Input.dispatchMouseEvent', {type, ...at, button: 'left', clickCount: 1});
const touch = (type, ...touchPoints) => tab.send('Input.dispatchTouchEvent', {type, touchPoints});

async function drop(path) {
  const before = await settled();
  const data = {items: [], files: [path], dragOperationsMask: 1};
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await tab.send('Input.dispatchDragEvent', {type, ...MIDDLE, data});
  }
  await until('the dropped file', async () => await settled() !== before);
}

const tests = {
  async 'the folder is under 1.5 MB compressed'() {
    const sizes = readdirSync(folder).map(name => gzipSync(readFileSync(join(folder, name))).length);
    assert.ok(sizes.reduce((a, b) => a + b) < 1.5e6);
  },

  async 'the comparison plays by itself'() {
    await visit('', 'compare');
    const seen = new Set();
    await until('motion', async () => seen.add(await snapshot()).size > 15);
  },

  async 'each show has a link, and the same pixels as on the desktop'() {
    const lessons = zoetrope('demo', '--list').match(/^\S+/gm);
    await visitStill('compare');
    for (const name of ['compare', 'view', 'menu', ...lessons]) {
      await tab.run(hash => document.querySelector(`nav a[href="${hash}"]`).click(), '#' + name);
      await shown(name);
      assert.equal(await settled(), onDesktop(name), name);
    }
  },

  async 'a control answers the keyboard, the mouse and a finger'() {
    const [off, on] = [onDesktop('view'), onDesktop('view', 's')];
    assert.notEqual(off, on);
    await visitStill('view');
    await settled();
    await key('s');
    assert.equal(await settled(), on);
    await mouse('mousePressed', SKELETON_BUTTON);
    await mouse('mouseReleased', SKELETON_BUTTON);
    await mouse('mouseMoved', MIDDLE);
    assert.equal(await settled(), off);
    await touch('touchStart', SKELETON_BUTTON);
    await touch('touchEnd');
    assert.equal(await settled(), on);
  },

  async 'two fingers zoom'() {
    await visitStill('view');
    const before = await settled();
    const fingers = gap => [{id: 0, ...MIDDLE}, {id: 1, ...MIDDLE, x: MIDDLE.x + gap}];
    await touch('touchStart', ...fingers(100));
    await touch('touchMove', ...fingers(150));
    await touch('touchEnd');
    assert.notEqual(await settled(), before);
  },

  async 'a dropped pack plays, and a damaged one only leaves a message'() {
    const [good, bad] = [join(scratch, 'héro.zoe'), join(scratch, 'cut.zoe')];
    zoetrope('bake', '--technique', 'vertex', '--clip', 'run', '--out', good);
    writeFileSync(bad, readFileSync(good).subarray(0, 1000));
    const expected = onDesktop('view', '', good);
    await visitStill('view');
    await drop(good);
    assert.equal(await settled(), expected);
    await drop(bad);
    await key('Escape');
    assert.equal(await settled(), expected);
  },

  async 'nothing was logged, and nothing asked of another site'() {
    assert.deepEqual(complaints, []);
    assert.ok(requests.includes(site + 'zoetrope.wasm'));
    assert.deepEqual(requests.filter(url => !url.startsWith(site) && !url.startsWith('data:')), []);
  },
};

try {
  for (const domain of ['Page', 'Runtime', 'Log', 'Network']) await tab.send(`${domain}.enable`);
  await tab.send('Emulation.setDeviceMetricsOverride',
                 {width: WIDTH, height: HEIGHT + LINKS_HEIGHT, deviceScaleFactor: 1, mobile: false});
  await tab.send('Emulation.setTouchEmulationEnabled', {enabled: true, maxTouchPoints: 2});
  for (const [name, test] of Object.entries(tests)) {
    await test();
    console.log(`[       OK ] ${name}`);
  }
} catch (error) {
  console.error(error);
  process.exitCode = 1;
} finally {
  await tab.close();
  rmSync(scratch, {recursive: true, force: true, maxRetries: 5});
}
