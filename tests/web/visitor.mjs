// What a visitor does to the page in Chromium, with real mouse, touch and keyboard events.
import assert from 'node:assert/strict';
import {mkdirSync, readFileSync, readdirSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

import {openTab} from './browser.mjs';

const KEY_CODES = {Tab: 9, Enter: 13, Escape: 27, ' ': 32, ArrowLeft: 37, ArrowRight: 39, ArrowDown: 40};

export async function until(what, holds) {
  for (const deadline = Date.now() + Number(process.env.PATIENCE ?? 120000); !await holds(); await sleep(25)) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
  }
}

export async function openVisitor(program, site, scratch) {
  const complaints = [], downloads = join(scratch, 'downloads');
  const tab = await openTab(program, join(scratch, 'profile'), (method, event) => {
    if (method === 'Runtime.exceptionThrown') complaints.push(event.exceptionDetails.exception.description);
    if (method === 'Runtime.consoleAPICalled') complaints.push(event.args[0].value);
    if (method === 'Log.entryAdded' && event.entry.level === 'error') complaints.push(event.entry.text);
  });
  const {send, run} = tab;
  for (const domain of ['Runtime', 'Log', 'Page', 'DOM']) await send(`${domain}.enable`);
  await send('Page.setDownloadBehavior', {behavior: 'allow', downloadPath: downloads});
  await send('Emulation.setFocusEmulationEnabled', {enabled: true});

  const frames = () => run(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))));

  // Waits until a paused page has nothing left to do.
  async function settled() {
    const isResting = () => run(() => document.querySelector('main')?.ariaBusy === 'false' && !document.body.dataset.going);
    await until('the page to rest', async () => await isResting() && (await frames(), await isResting()));
  }

  const centreOf = selector => run(selector => {
    const target = document.querySelector(selector);
    target.scrollIntoView({block: 'center'});
    const box = target.getBoundingClientRect();
    return {x: box.left + box.width / 2, y: box.top + box.height / 2};
  }, selector);

  const mouse = (type, at) => send('Input.dispatchMouseEvent', {type, ...at, button: 'left', clickCount: 1});
  const touch = (type, ...touchPoints) => send('Input.dispatchTouchEvent', {type, touchPoints});

  const visitor = {
    ...tab, complaints, settled, centreOf, touch,
    text: selector => run(selector => document.querySelector(selector).innerText, selector),
    hash: () => run(() => location.hash),

    async screen(width, height, isPhone = false) {
      await send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: isPhone});
      await send('Emulation.setTouchEmulationEnabled', {enabled: isPhone});
    },

    async load(address) {
      await send('Page.navigate', {url: 'about:blank'});
      await send('Page.navigate', {url: site.url + address});
      await until('the page to load', () => run(() => location.protocol === 'http:' && document.readyState === 'complete'));
    },

    async visit(address) {
      await visitor.load(address);
      await settled();
    },

    async click(selector) {
      const at = await centreOf(selector);
      for (const type of ['mousePressed', 'mouseReleased']) await mouse(type, at);
    },

    async drag(selector, right) {
      const at = await centreOf(selector);
      await mouse('mousePressed', at);
      for (const type of ['mouseMoved', 'mouseReleased']) await mouse(type, {x: at.x + right, y: at.y});
    },

    async tap(selector) {
      await touch('touchStart', await centreOf(selector));
      await touch('touchEnd');
    },

    async press(key) {
      const text = key === 'Enter' ? '\r' : key.length === 1 ? key : undefined;
      const windowsVirtualKeyCode = KEY_CODES[key] ?? key.toUpperCase().charCodeAt(0);
      await send('Input.dispatchKeyEvent', {type: 'keyDown', key, text, windowsVirtualKeyCode});
      await send('Input.dispatchKeyEvent', {type: 'keyUp', key, windowsVirtualKeyCode});
    },

    async type(selector, text) {
      await run(selector => {
        const input = document.querySelector(selector);
        input.closest('details')?.setAttribute('open', '');
        input.focus();
        input.select();
      }, selector);
      await send('Input.insertText', {text});
      await visitor.press('Enter');
    },

    // A headless browser shows no list for a <select>, so this sets it directly.
    choose: (selector, value) => run((selector, value) => {
      Object.assign(document.querySelector(selector), {value}).dispatchEvent(new Event('change'));
    }, selector, value),

    async pick(selector, files) {
      const {root} = await send('DOM.getDocument');
      const {nodeId} = await send('DOM.querySelector', {nodeId: root.nodeId, selector});
      await send('DOM.setFileInputFiles', {nodeId, files});
    },

    async drop(files) {
      const data = {items: [], files, dragOperationsMask: 1};
      for (const type of ['dragEnter', 'dragOver', 'drop']) await send('Input.dispatchDragEvent', {type, x: 300, y: 300, data});
    },

    // Presses a button, and returns the file that the browser saves.
    async download(selector) {
      rmSync(downloads, {recursive: true, force: true});
      mkdirSync(downloads);
      await visitor.click(selector);
      const saved = () => readdirSync(downloads).find(name => !/\.crdownload$|^\./.test(name));
      await until('a download', async () => saved() || assert.equal(await visitor.text('#message'), ''));
      return {name: saved(), bytes: readFileSync(join(downloads, saved()))};
    },

    // The sizes of the pictures, and a hash of all their pixels.
    pictures: () => run(async () => {
      const canvases = [...document.querySelectorAll('canvas')];
      const pixels = new Blob(canvases.map(({width, height}, i) => {
        const copy = new OffscreenCanvas(width, height).getContext('2d');
        copy.drawImage(canvases[i], 0, 0);
        return copy.getImageData(0, 0, width, height).data;
      }));
      const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', await pixels.arrayBuffer()));
      return {sizes: canvases.map(({width, height}) => `${width}x${height}`),
              hash: [...hash].map(byte => byte.toString(16).padStart(2, '0')).join('')};
    }),
  };
  return visitor;
}
