// Does whole tasks on the page, and holds its pixels and its downloads against the desktop's.
//     node test_page.mjs CHROMIUM BUILD [PART OF A TEST'S NAME]
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {createHash} from 'node:crypto';
import {copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {gzipSync} from 'node:zlib';

import {serve} from './browser.mjs';
import {openVisitor, until} from './visitor.mjs';

const [chromium, build, only = ''] = [process.argv[2], resolve(process.argv[3]), process.argv[4]];
const STILL = '?still=0.25';

const require = createRequire(join(build, 'wasm/package.json'));
const {unzipSync} = require('fflate'), {GifReader} = require('omggif');
const scratch = mkdtempSync(join(tmpdir(), 'zoetrope-'));
const at = name => join(scratch, name);
const site = await serve(join(build, 'web'));
const user = await openVisitor(chromium, site, scratch);

const zoetrope = (...words) => execFileSync(join(build, 'zoetrope'), words, {cwd: scratch, stdio: 'pipe'}).toString();
const heading = text => until(text, async () => await user.text('h1') === text);
const subtitle = text => until(text, async () => (await user.text('#subtitle')).includes(text));
const message = pattern => until(pattern, async () => pattern.test(await user.text('#message')));
const addressHas = text => until(text, async () => (await user.hash()).includes(text));

// Runs the command line that the page shows, in a real shell.
async function runShownCommand() {
  const env = {...process.env, PATH: `${build}:${process.env.PATH}`};
  execFileSync('sh', ['-c', await user.text('#command pre')], {cwd: scratch, env, stdio: 'pipe'});
}

async function openForm(model) {
  await subtitle(model);
  await user.click('#toggle-export');
  await until('the form', () => user.run(() => !document.querySelector('#export').hidden));
  await user.settled();
}

async function openWithForm(files, address = '#view') {
  await user.visit(STILL + address);
  await user.pick('#files', files.map(at));
  await openForm(files[0]);
}

async function set(act, selector, value) {
  await user[act](selector, value);
  await user.settled();
}

// Splits a GLB into a .gltf and a .bin in a folder, after `edit` has changed its JSON.
function splitGlb(name, folder, edit) {
  const glb = readFileSync(at(name)), end = 20 + glb.readUInt32LE(12), json = JSON.parse(glb.subarray(20, end));
  json.buffers[0].uri = 'data/body.bin';
  edit(json);
  mkdirSync(at(`${folder}/data`), {recursive: true});
  writeFileSync(at(`${folder}/data/body.bin`), glb.subarray(end + 8));
  writeFileSync(at(`${folder}/scene.gltf`), JSON.stringify(json));
}

const COMPRESSED = ['draco.glb', 'meshopt.glb', 'two_colors.webp'];
for (const name of COMPRESSED) copyFileSync(new URL(`../formats/compressed/${name}`, import.meta.url), at(name));
zoetrope('convert', '--out', 'hero.glb');
const lessons = JSON.parse(zoetrope('demo', '--list', '--json')).demos;

const tests = {
  async 'the first picture needs under 400 kB'() {
    site.requests.length = 0;
    await user.visit(STILL);
    const bytes = [...new Set(site.requests)].reduce((sum, name) => sum + gzipSync(readFileSync(join(build, 'web', name))).length, 0);
    console.log(`  ${bytes} bytes after gzip`);
    assert.ok(bytes < 400000);
    assert.match(await user.text('#panels'), /Paid once\s+\d[\d.]* kB/);
  },

  async "every show draws the desktop's pixels"() {
    await user.visit(STILL);
    for (const name of ['compare', 'view', 'menu', ...lessons.map(({name}) => name)]) {
      await user.run(name => location.hash = name, name);
      await until(name, () => user.run(title => document.title === title, `Zoetrope: ${name}`));
      await user.settled();
      const {sizes, hash} = await user.pictures();
      const pixels = execFileSync(join(build, 'tests/web/desktop'), [name, 'time=0.25&paused=1', ...sizes], {maxBuffer: 1 << 26});
      assert.equal(hash, createHash('sha256').update(pixels).digest('hex'), name);
    }
  },

  async 'a link, Back and Reload bring back the same view'() {
    await user.load('#view');
    await subtitle('triangles');
    await user.choose('[name=clip]', 'run');
    await user.choose('[name=look]', 'ps1');
    await user.drag('canvas', 60);
    await user.click('#time');
    await user.settled();
    await addressHas('paused=1');
    const [link, view] = [await user.hash(), await user.pictures()];
    assert.match(link, /clip=run&look=ps1.*camera=/);
    await user.click('[data-show=menu]');
    await heading('Lessons');
    await user.run(() => history.back());
    await heading('View');
    await user.settled();
    assert.deepEqual(await user.pictures(), view);
    await user.visit(link);
    assert.deepEqual(await user.pictures(), view);
  },

  async 'a finger opens a lesson, steps through it and picks a picture on a phone'() {
    await user.screen(360, 740, true);
    await user.visit(`${STILL}#menu`);
    await user.tap('.panel:has([href="#bindpose"]) canvas');
    await heading('The bind pose');
    await user.settled();
    await user.tap('.panel:nth-child(5) canvas');
    await addressHas('mistake=Reverse%20order');
    assert.match(await user.text('#caption'), /multiplied in reverse/);

    const {x, y} = await user.centreOf('canvas');
    await user.touch('touchStart', {x: x - 20, y, id: 0}, {x: x + 20, y, id: 1});
    await user.touch('touchMove', {x: x - 50, y, id: 0}, {x: x + 50, y, id: 1});
    await user.touch('touchEnd');
    await until('a zoom', async () => Number((await user.hash()).match(/camera=[^,]*,[^,]*,([\d.]+)/)[1]) > 1.2);
    await user.tap('#next');
    await until('the next lesson', async () => await user.text('h1') !== 'The bind pose');
  },

  async 'on a phone, every show fits the width and its text and buttons are large enough'() {
    await user.screen(320, 640, true);
    await user.visit(STILL);
    await user.click('#toggle-export');
    for (const name of ['compare', 'view', 'menu', ...lessons.map(({name}) => name)]) {
      await user.run(name => location.hash = name, name);
      await until(name, () => user.run(title => document.title === title, `Zoetrope: ${name}`));
      await user.settled();
      assert.deepEqual(await user.run(() => {
        const seen = selector => [...document.querySelectorAll(selector)].filter(part => part.offsetWidth > 1);
        return [
          ...seen('body *').filter(part => part.getBoundingClientRect().right > 320.5),
          ...seen('p, dt, dd, td, th, label, a, button').filter(part => parseFloat(getComputedStyle(part).fontSize) < 12),
          ...seen('header button, #transport button, select').filter(part => part.offsetHeight < 44),
        ].map(part => part.outerHTML.slice(0, 100));
      }), [], name);
    }
  },

  async 'the keyboard reaches every control, and Esc leads back to the menu'() {
    await user.visit(`${STILL}#sprites`);
    const reached = new Set();
    for (let i = 0; i < 30; i++) {
      await user.press('Tab');
      const name = await user.run(() => document.activeElement.name || document.activeElement.id);
      if (name === 'look-down' && !reached.has(name)) await user.press('ArrowRight');
      reached.add(name);
    }
    for (const name of ['open-files', 'next', 'directions', 'cards-face-the-camera', 'walk-round', 'look-down', 'play', 'time', 'save-gif']) {
      assert.ok(reached.has(name), name);
    }
    await until('the slider to move', async () => /look-down=[1-9]|look-down=0\.\d/.test(await user.hash()));
    await user.press('Escape');
    await heading('Lessons');
    await user.settled();
    await user.press('2');
    await heading('Rigid parts');
    await user.run(() => history.back());
    await heading('Lessons');
  },

  async 'a screen reader gets the figures, and a name for every control and picture'() {
    await user.visit(STILL);
    const nodes = (await user.send('Accessibility.getFullAXTree')).nodes.filter(node => !node.ignored);
    const roles = ['button', 'combobox', 'slider', 'checkbox', 'link', 'image'];
    const named = nodes.filter(node => roles.includes(node.role.value));
    assert.ok(named.length > 20);
    assert.deepEqual(named.filter(node => !node.name.value), []);
    assert.equal(nodes.filter(node => node.role.value === 'StaticText' && node.name.value === 'Visible error').length, 5);
  },

  async 'a dropped model is compared, survives a reload, and gives way to the built-in one'() {
    await user.visit(STILL);
    await user.drop([at('hero.glb')]);
    await subtitle('hero.glb');
    await user.settled();
    const view = await user.pictures();
    await user.visit(STILL + await user.hash());
    assert.deepEqual(await user.pictures(), view);
    await user.click('#built-in');
    await subtitle('Built-in character');
    await user.settled();
    await user.visit(`${STILL}#compare?model=hero.glb`);
    await message(/hero\.glb, which is not in this browser/);
  },

  async 'a dropped folder opens, and names in any script are only text'() {
    const name = '<img src=x onerror=console.log(1)> 走る\'"';
    splitGlb('hero.glb', 'héros', json => json.animations[0].name = name);
    await user.visit(`${STILL}#view`);
    await user.drop([at('héros')]);
    await openForm('scene.gltf');
    await set('choose', '[name=clip]', name);
    await user.click('[data-name=clips] summary');
    await set('click', '[name=clip-1]');
    assert.equal(await user.text('[name=clip] option'), name);
    assert.ok((await user.text('[data-name=clips]')).includes(name));
    assert.equal(await user.run(() => document.querySelectorAll('img').length), 0);
    const {name: saved, bytes} = await user.download('[name=download]');
    await runShownCommand();
    assert.ok(bytes.equals(readFileSync(at(saved))));
  },

  async 'a damaged, huge or foreign file gives a message and keeps the old model'() {
    writeFileSync(at('cut.glb'), readFileSync(at('hero.glb')).subarray(0, 3000));
    writeFileSync(at('huge.glb'), 'glTF');
    truncateSync(at('huge.glb'), 600 << 20);
    writeFileSync(at('my hero.fbx'), 'Kaydara');
    await user.visit(`${STILL}#view`);
    await user.pick('#files', [at('hero.glb')]);
    await subtitle('hero.glb');
    await user.settled();
    const view = await user.pictures();
    for (const [file, words] of [['cut.glb', /^cut\.glb: /], ['huge.glb', /limit of 512 MB/],
                                 ['my hero.fbx', /zoetrope convert 'my hero\.fbx' --out 'my hero\.glb'/]]) {
      await user.pick('#files', [at(file)]);
      await message(words);
      await user.settled();
      assert.deepEqual(await user.pictures(), view);
      assert.match(await user.hash(), /model=hero\.glb/);
    }
  },

  async 'downloads have the bytes that the command line shown gives on the desktop'() {
    await openWithForm(['hero.glb']);
    await set('type', '[name=scale]', '2');
    await set('type', '[name=cut]', 'step=walk@0:0.5');
    await user.click('[data-name=clips] summary');
    for (const clip of [0, 2, 3]) await set('click', `[name=clip-${clip}]`);
    for (const [technique, format, flag, value] of [
      ['skinned', '.glb', 'texture-size', '64'], ['rigid', '.h', 'bits', '16'], ['morph', '.zoe', 'targets', '6'],
      ['vertex', '.zoe', 'triangles', '400'],
    ]) {
      await set('choose', '[name=bake-technique]', technique);
      await set('choose', '[name=format]', format);
      await set('type', `#export [name=${flag}]`, value);
      assert.match(await user.text('#command pre'), new RegExp(`--scale 2 .*--${flag} ${value}`));
      const {name, bytes} = await user.download('[name=download]');
      await runShownCommand();
      assert.ok(bytes.equals(readFileSync(at(name))), name);
    }
  },

  async 'a sheet comes as a ZIP, which holds the same sprites as the desktop\'s'() {
    await openWithForm(['hero.glb'], '#compare');
    await set('choose', '[name=bake-technique]', 'sprite');
    const before = await user.pictures();
    await set('type', '[name=sprite-height]', '20');
    assert.notDeepEqual(await user.pictures(), before);
    const files = unzipSync((await user.download('[name=download]')).bytes);
    await runShownCommand();
    assert.ok(readFileSync(at('hero-sprite.json')).equals(files['hero-sprite.json']));
    // The PNG is compressed differently, so the two sheets are compared as packs.
    mkdirSync(at('page'));
    for (const [name, bytes] of Object.entries(files)) writeFileSync(at(`page/${name}`), bytes);
    for (const folder of ['.', 'page']) zoetrope('bake', `${folder}/hero-sprite.json`, '--technique', 'sprite', '--out', `${folder}/sheet.zoe`);
    assert.ok(readFileSync(at('sheet.zoe')).equals(readFileSync(at('page/sheet.zoe'))));

    await user.pick('#files', Object.keys(files).map(name => at(`page/${name}`)));
    await subtitle('hero-sprite.json');
  },

  async 'Draco, meshopt and WebP are decoded as on the desktop'() {
    for (const name of COMPRESSED) {
      await user.visit(`${STILL}#view`);
      await user.pick('#files', [at(name)]);
      if (name.endsWith('.webp')) await user.type('[name=cell-size]', '1x1');
      await openForm(name);
      await set('choose', '[name=format]', '.zoe');
      const saved = await user.download('[name=download]');
      await runShownCommand();
      assert.ok(saved.bytes.equals(readFileSync(at(saved.name))), name);
    }
  },

  async 'a wrong choice is explained, and the old one stays'() {
    await openWithForm(['hero.glb']);
    await set('type', '[name=bits]', '16');
    await set('type', '[name=bits]', 'many');
    await message(/bits/);
    assert.match(await user.text('#command pre'), /--bits 16/);
    assert.equal(await user.run(() => document.querySelector('[name=bits]').value), '16');
  },

  async 'clips are added from another file, and a mesh is left out'() {
    zoetrope('bake', '--cut', 'strut=walk', '--clip', 'strut', '--technique', 'skinned', '--out', 'more.glb');
    zoetrope('bake', '--technique', 'rigid', '--out', 'parts.glb');
    await openWithForm(['parts.glb']);
    await user.pick('[type=file][name=clips-from]', [at('more.glb')]);
    await until('the new clip', async () => (await user.text('[name=clip]')).includes('strut'));
    await user.settled();
    const before = await user.text('#subtitle');
    await user.click('[data-name=meshes] summary');
    await set('click', '[name=mesh-1]');
    assert.notEqual(await user.text('#subtitle'), before);
    assert.match(await user.text('#command pre'), /--clips-from more\.glb --hide /);
  },

  async 'the PNG, the GIF and the report are the desktop\'s'() {
    await user.visit('#view?clip=run&look=ps1&time=0.25&paused=1');
    const flags = ['view', '--clip', 'run', '--look', 'ps1'];
    zoetrope(...flags, '--time', '0.25', '--out', 'run.png');
    zoetrope(...flags, '--out', 'run.gif');
    assert.ok((await user.download('#save-png')).bytes.equals(readFileSync(at('run.png'))));
    const [ours, theirs] = [(await user.download('#save-gif')).bytes, readFileSync(at('run.gif'))].map(bytes => {
      const gif = new GifReader(bytes), pixels = new Uint8Array(4 * gif.width * gif.height), hash = createHash('sha256');
      for (let i = 0; i < gif.numFrames(); i++) {
        gif.decodeAndBlitFrameRGBA(i, pixels);
        hash.update(pixels).update(`${gif.frameInfo(i).delay}`);
      }
      return [gif.numFrames(), gif.loopCount(), hash.digest('hex')];
    });
    assert.deepEqual(ours, theirs);

        await user.visit(`${STILL}#view`);
    await user.pick('#files', [at('draco.glb')]);
    await openForm('draco.glb');
    const report = (await user.download('[name=report]')).bytes.toString();
    assert.match(report, /^<!doctype html>/i);
    assert.match(report, /data:image\/\w+;base64/);
  },

  async 'a long bake shows progress and can be cancelled'() {
    await openWithForm(['hero.glb']);
    await set('choose', '[name=bake-technique]', 'sprite');
    await set('type', '[name=frame-rate]', '60');
    await set('type', '[name=directions]', '16');
    const view = await user.pictures();
    const progress = () => until('progress', () => user.run(() => document.querySelector('progress')?.value > 0));
    await user.type('[name=sprite-height]', '400');
    await progress();
    await user.click('#tasks button');
    await until('the old choices', async () => !(await user.hash()).includes('sprite-height'));
    await user.settled();
    assert.deepEqual(await user.pictures(), view);

    await user.click('[name=download]');
    await progress();
    await user.click('#tasks button');
    await until('the bar to go', async () => await user.text('#notices') === '');
  },

  async 'a lost connection is named as the cause'() {
    site.isDown = name => name.endsWith('.wasm');
    await user.load(STILL);
    await message(/show\.wasm could not be downloaded.*connection/);
    site.isDown = () => false;
    user.complaints.length = 0;
    await user.click('#message button');
    await until('the page', () => user.run(() => document.querySelector('canvas') !== null).catch(() => false));
  },
};

let [passed, failed] = [0, 0];
for (const [name, test] of Object.entries(tests).filter(([name]) => name.includes(only))) {
  try {
    await user.screen(1280, 720);
    await test();
    assert.deepEqual(user.complaints, []);
    console.log(`ok: ${name}`);
    passed++;
  } catch (error) {
    console.log(`FAILED: ${name}\n${error.stack}\n${await user.text('#message')}`, user.complaints.splice(0));
    failed++;
  }
}
await user.close();
rmSync(scratch, {recursive: true, force: true});
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = Number(failed > 0);
