// usage: node test_engines.mjs BUILD [FOLDER_FOR_PICTURES]
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {once} from 'node:events';
import {copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {createRequire} from 'node:module';
import {join, resolve} from 'node:path';

import {openTab} from '../web/browser.mjs';
import {splitLikeMixamo} from './mixamo.mjs';

const [build, pictures] = process.argv.slice(2);
const modules = resolve(build, 'engines/node_modules'), folder = resolve(build, 'engines/work');
const env = {...process.env, PATH: `${resolve(build)}:${process.env.PATH}`, XDG_DATA_HOME: folder,
             XDG_CONFIG_HOME: folder, XDG_CACHE_HOME: folder};
const shell = line => execFileSync('sh', ['-ec', line], {cwd: folder, env, stdio: 'pipe'}).toString();
const readJson = name => JSON.parse(readFileSync(join(folder, name)));
const bake = flags => shell(`zoetrope bake hero.glb --technique sprite --clip walk --clip jump ` +
                            `--once jump --frame-rate 10 --directions 2 --sprite-height 32 ${flags}`);
const WALK_SPEED = 0.9;

const guide = readFileSync('docs/sprites.md', 'utf8').split('\n## ')[1];
const blocks = language =>
  [...guide.matchAll(new RegExp('```' + language + '\n(.*?)```', 'gs'))].map(match => match[1]);

let tab, address;
const problems = [];

function hear(method, params) {
  if (method === 'Runtime.exceptionThrown') problems.push(JSON.stringify(params.exceptionDetails));
  if (method === 'Runtime.consoleAPICalled' && ['error', 'warning'].includes(params.type))
    problems.push(params.args.map(argument => argument.value).join(' '));
}

async function openPage(name, ...scripts) {
  writeFileSync(join(folder, name), '<!doctype html><body style="margin: 0">' +
                scripts.map(script => `<script src="${script}"></script>`).join(''));
  await tab.send('Page.navigate', {url: address + name});
  await until(`location.pathname === '/${name}' && document.readyState === 'complete'`);
}

async function until(condition) {
  for (let tries = 0; !await tab.run(`() => Boolean(${condition})`).catch(() => false); tries++) {
    assert.ok(tries < 600, `never true: ${condition}\n${problems.join('\n')}`);
    await new Promise(done => setTimeout(done, 100));
  }
}

function savePicture(name, dataUrl) {
  if (pictures) writeFileSync(join(pictures, name), Buffer.from(dataUrl.split(',')[1], 'base64'));
}

async function theGuideEndsWithAWalkingSprite() {
  shell('zoetrope convert --out zoe.glb');
  splitLikeMixamo(join(folder, 'zoe.glb'), folder, {idle: 0, walk: WALK_SPEED, jump: 0});
  blocks('sh').forEach(shell);
  writeFileSync(join(folder, 'game.js'), blocks('js')[0]);
  await openPage('guide.html', 'phaser.min.js', 'game.js');
  await until('game.scene.scenes[0].hero.x > 70 && game.scene.scenes[0].hero.anims.currentFrame.index > 1');
  const seen = await tab.run(async () => {
    const {hero, speed, anims, textures} = game.scene.scenes[0];
    const shot = await new Promise(done => game.renderer.snapshot(done));
    const enlarged = (image, x, y, width, height) => {
      const canvas = Object.assign(document.createElement('canvas'), {width: 2 * width, height: 2 * height});
      const context = Object.assign(canvas.getContext('2d'), {imageSmoothingEnabled: false});
      context.drawImage(image, x, y, width, height, 0, 0, 2 * width, 2 * height);
      return context;
    };
    const screen = enlarged(shot, 0, 0, 320, 96), top = textures.getFrame('hero', anims.get('walk_1').frames[0].textureFrame).cutY;
    const pixels = new Uint32Array(screen.getImageData(0, 0, 640, 192).data.buffer);
    return {speed, origin: [hero.originX, hero.originY], frames: anims.get('walk_4').frames.length,
            repeats: [anims.get('walk_4').repeat, anims.get('jump_1').repeat],
            drawn: pixels.filter(pixel => pixel !== pixels[0]).length / 4,
            screen: screen.canvas.toDataURL(),
            sheet: enlarged(textures.get('hero').getSourceImage(), 0, top, 480, 256).canvas.toDataURL()};
  });
  const {frames, meta} = readJson('hero.json');
  assert.equal(seen.frames, 10);
  assert.deepEqual(seen.repeats, [-1, 0]);
  assert.deepEqual(seen.origin, [0.5, frames[0].pivot.y]);
  assert.ok(Math.abs(seen.speed * 1000 * meta.zoetrope.texelSize - WALK_SPEED) < 0.02);
  assert.ok(seen.drawn > 200 && seen.drawn < 48 * 64, `${seen.drawn} pixels`);
  savePicture('guide-phaser.png', seen.screen);
  savePicture('guide-sheet.png', seen.sheet);
}

async function phaserLoadsTagsAndPages() {
  bake('--engine phaser --out tags.json');
  bake('--engine phaser --max-sheet 64 --out pages.json');
  await openPage('phaser.html', 'phaser.min.js');
  const seen = await tab.run(() => new Promise(done => new Phaser.Game({scene: {
    preload() {
      this.load.aseprite('tags', 'tags.png', 'tags.json');
      this.load.multiatlas('pages', 'pages.json');
      this.load.json('list', 'pages.anims.json');
    },
    create() {
      const describe = list => list.map(({key, duration, frames}) =>
        [key, duration, frames.map(({frame}) => [frame.x, frame.y, frame.cutWidth, frame.cutHeight])]);
      const tags = describe(this.anims.createFromAseprite('tags'));
      done({tags, pages: describe(this.anims.fromJSON(this.cache.json.get('list'), true)),
            pageCount: this.textures.get('pages').source.length});
    },
  }})));
  assert.deepEqual(seen.tags.map(([key, duration, frames]) => [key, duration, frames.length]),
                   [['walk_1', 1000, 10], ['walk_2', 1000, 10], ['jump_1', 1400, 14], ['jump_2', 1400, 14]]);
  assert.deepEqual(seen.pages, seen.tags);
  assert.ok(seen.pageCount > 2);
}

async function pixiLoadsTheDefaultSheetAndItsPages() {
  bake('--out plain.json');
  bake('--max-sheet 64 --out paged.json');
  const seen = [];
  for (const name of ['plain', 'paged']) {
    await openPage(`${name}.html`, 'pixi.min.js');
    seen.push(await tab.run(async file => {
      const sheet = await PIXI.Assets.load(file);
      const textures = sheet.linkedSheets.length
        ? PIXI.AnimatedSprite.fromFrames(sheet.data.animations.jump_2).textures : sheet.animations.jump_2;
      return textures.map(({source, frame, orig, trim, defaultAnchor}) => {
        const context = new OffscreenCanvas(orig.width, orig.height).getContext('2d');
        context.drawImage(source.resource, frame.x, frame.y, frame.width, frame.height,
                          trim.x, trim.y, trim.width, trim.height);
        return {anchor: defaultAnchor.x, pixels: [...context.getImageData(0, 0, orig.width, orig.height).data]};
      });
    }, `${name}.json`));
  }
  assert.equal(seen[0].length, 14);
  assert.ok(seen[0].every(({anchor, pixels}) => anchor === 0.5 && pixels.some(byte => byte)));
  assert.deepEqual(seen[1], seen[0]);
  return seen[0];
}

function asepriteFilesHoldWhatPixiShows(shown) {
  bake('--out hero.aseprite');
  const Aseprite = createRequire(join(modules, 'any.js'))('ase-parser');
  const file = new Aseprite(readFileSync(join(folder, 'hero.aseprite')), 'hero');
  file.parse();
  assert.deepEqual(file.tags.map(({name, from, to, repeat}) => [name, from, to, repeat]),
                   [['walk_1', 0, 9, 0], ['walk_2', 10, 19, 0], ['jump_1', 20, 33, 1], ['jump_2', 34, 47, 1]]);
  assert.deepEqual(file.slices.map(slice => slice.name).sort(), ['hand.L.grip', 'hand.R.grip', 'head.top', 'pivot']);
  file.frames.slice(34).forEach(({cels: [cel], frameDuration}, k) => {
    const pixels = new Array(4 * file.width * file.height).fill(0);
    cel.rawCelData.forEach((index, i) => {
      const {red, green, blue, alpha} = file.palette.colors[index];
      const at = (cel.ypos + Math.floor(i / cel.w)) * file.width + cel.xpos + i % cel.w;
      pixels.splice(4 * at, 4, red, green, blue, alpha);
    });
    assert.equal(frameDuration, 100);
    assert.deepEqual(pixels, shown[k].pixels);
  });
}

function godotLoadsTheResource() {
  mkdirSync(join(folder, 'project/art'), {recursive: true});
  bake(`--cut 'a "b"=walk' --clip 'a "b"' --engine godot --out project/art/hero.tres`);
  writeFileSync(join(folder, 'project/project.godot'), 'config_version=4\n');
  copyFileSync('tests/engines/godot.gd', join(folder, 'project/godot.gd'));
  const printed = shell('timeout 60 godot3-server --path project -s godot.gd');
  const found = JSON.parse(printed.match(/^found (.*)/m)[1]);
  const {frames, animations} = readJson('project/art/hero.json');
  assert.deepEqual(Object.keys(found).sort(), Object.keys(animations).sort());
  for (const [name, keys] of Object.entries(animations))
    assert.deepEqual(found[name], {
      loop: !name.startsWith('jump'), milliseconds: 100 * keys.length,
      frames: keys.map(key => frames[key]).map(({frame, spriteSourceSize: kept, sourceSize: size}) =>
        [frame.x, frame.y, frame.w, frame.h, kept.x, kept.y, size.w, size.h, 'hero.png'])});
}

rmSync(folder, {recursive: true, force: true});
mkdirSync(folder, {recursive: true});
copyFileSync(join(modules, 'phaser/dist/phaser.min.js'), join(folder, 'phaser.min.js'));
copyFileSync(join(modules, 'pixi.js/dist/pixi.min.js'), join(folder, 'pixi.min.js'));
const server = createServer((request, response) => {
  const name = request.url.slice(1), found = readdirSync(folder).includes(name);
  response.writeHead(found ? 200 : 404).end(found ? readFileSync(join(folder, name)) : '');
});
await once(server.listen(0, '127.0.0.1').unref(), 'listening');
address = `http://127.0.0.1:${server.address().port}/`;
tab = await openTab(process.env.CHROMIUM ?? 'chromium', join(folder, 'profile'), hear);
try {
  await tab.send('Runtime.enable');
  await theGuideEndsWithAWalkingSprite();
  await phaserLoadsTagsAndPages();
  asepriteFilesHoldWhatPixiShows(await pixiLoadsTheDefaultSheetAndItsPages());
  godotLoadsTheResource();
  assert.deepEqual(problems, []);
  console.log('Phaser, Pixi, Godot and ase-parser load the exports.');
} finally {
  await tab.close();
}
