// The main task in Firefox, over WebDriver BiDi: open a model, compare it, and download a bake.
//     node --experimental-websocket test_firefox.mjs FIREFOX BUILD
import assert from 'node:assert/strict';
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';

import {serve} from './browser.mjs';
import {until} from './visitor.mjs';

const [firefox, build] = [process.argv[2], resolve(process.argv[3])];
const scratch = mkdtempSync(join(tmpdir(), 'zoetrope-'));
const at = name => join(scratch, name);
const zoetrope = (...words) => execFileSync(join(build, 'zoetrope'), words, {cwd: scratch, stdio: 'pipe'});
const site = await serve(join(build, 'web'));

// With no DNS, the browser reaches nothing but the test's own server.
const PREFERENCES = {'browser.download.folderList': 2, 'browser.download.dir': at('downloads'), 'network.dns.disabled': true};
for (const folder of ['profile', 'downloads']) mkdirSync(at(folder));
writeFileSync(at('profile/user.js'), Object.entries(PREFERENCES)
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`).join(''));
const browser = spawn(firefox, ['--headless', '--no-remote', '--profile', at('profile'), '--remote-debugging-port', '0'],
                      {stdio: ['ignore', 'ignore', 'pipe'], env: {...process.env, HOME: scratch}});
const ended = once(browser, 'exit');

async function connect() {
  let log = '', lastId = 0;
  browser.stderr.on('data', text => log += text);
  const address = () => log.match(/BiDi listening on (ws:\S+)\s/)?.[1];
  await until('Firefox to start', address);
  const socket = new WebSocket(`${address()}/session`), waiting = new Map();
  socket.onmessage = ({data}) => waiting.get(JSON.parse(data).id)?.(JSON.parse(data));
  await once(socket, 'open');
  return async (method, params) => {
    socket.send(JSON.stringify({id: ++lastId, method, params}));
    const reply = await new Promise(resolve => waiting.set(lastId, resolve));
    assert.equal(reply.type, 'success', reply.message);
    return reply.result;
  };
}

try {
  const send = await connect();
  await send('session.new', {capabilities: {}});
  const {context} = (await send('browsingContext.getTree', {})).contexts[0];
  const evaluate = async expression => (await send('script.evaluate', {expression, target: {context}, awaitPromise: true})).result;
  const find = selector => evaluate(`document.querySelector(${JSON.stringify(selector)})`);
  const holds = expression => until(expression, async () => (await evaluate(`Boolean(${expression})`))?.value);
  const click = async selector => send('input.performActions', {context, actions: [{type: 'pointer', id: 'mouse', actions: [
    {type: 'pointerMove', x: 0, y: 0, origin: {type: 'element', element: await find(selector)}},
    {type: 'pointerDown', button: 0}, {type: 'pointerUp', button: 0}]}]});

  zoetrope('convert', '--out', 'hero.glb');
  await send('browsingContext.navigate', {context, url: `${site.url}?still=0.25`, wait: 'complete'});
  await holds('document.querySelector("canvas")');
  await send('input.setFiles', {context, element: await find('#files'), files: [at('hero.glb')]});
  await holds('/hero.glb/.test(subtitle.innerText) && panels.innerText.match(/\\d%/g)?.length === 5');
  await click('#toggle-export');
  await holds('document.querySelector("[name=download]")?.offsetWidth');
  await click('[name=download]');

  zoetrope('bake', 'hero.glb', '--technique', 'skinned', '--out', 'desktop.glb');
  const saved = at('downloads/hero-skinned.glb');
  await until('the download', () => existsSync(saved) && statSync(saved).size > 0 && !existsSync(`${saved}.part`));
  assert.ok(readFileSync(saved).equals(readFileSync(at('desktop.glb'))));
  console.log('firefox: 1 passed, 0 failed');
} finally {
  browser.kill();
  await ended;
  rmSync(scratch, {recursive: true, force: true, maxRetries: 5});
}
