// A Pico with its sensor and cable. It obeys one JSON line at a time, [order, ...arguments], and answers each.
// Time passes only in `run`, so what happens does not depend on how busy this computer is.
const fs = require("node:fs");
const readline = require("node:readline");
const { AS5600 } = require("./as5600.js");
const { Mcu } = require("./mcu.js");
const { Usb } = require("./usb.js");

const FLASH_BYTES = 2 * 1024 * 1024;

console.warn = () => {}; // rp2040js has one core, and says so whenever MicroPython resets the other.

let mcu, parts;
let earlierNanos = 0; // Before the last reset.
let seed = 1;
const samples = [];
const sleeps = [];
const micros = () => (earlierNanos + mcu.clock.nanos) / 1000;
const sensor = new AS5600(micros);
const usb = new Usb();
sensor.onSample = () => samples.push(micros());

function random() {
  seed = (seed * 48271) % 0x7fffffff;
  return (seed >> 15) & 1;
}

function boot(flash) {
  earlierNanos += mcu?.clock.nanos ?? 0;
  mcu = new Mcu({ ...parts, flash, random });
  sensor.attach(mcu);
  usb.attach(mcu);
  for (const address of parts.sleepsAt) mcu.watch(address, noteSleep);
}

function noteSleep() {
  const [from, back] = [micros(), mcu.core.LR & ~1];
  mcu.watch(back, () => {
    sleeps.push([from, micros()]);
    mcu.hooks.delete(back);
  });
}

const orders = {
  start(romPath, flashPath, id, missCycles, sleepsAt) {
    const rom = new Uint32Array(Uint8Array.from(fs.readFileSync(romPath)).buffer);
    parts = { rom, id: Buffer.from(id, "hex"), missCycles, sleepsAt };
    boot(fs.readFileSync(flashPath));
  },
  run(us, open, reading, sent) {
    const endNanos = 1000 * (micros() + us);
    usb.host(open, reading, Buffer.from(sent, "hex"));
    for (;;) {
      mcu.runUntil(endNanos - earlierNanos);
      if (!mcu.resetting) return [micros(), usb.heard().toString("hex")];
      boot(mcu.flash);
    }
  },
  play: (raws, stepUs) => sensor.play(raws, stepUs),
  wire: (wired) => void (sensor.wired = wired),
  timeline: () => [samples.splice(0), sleeps.splice(0)],
  save: (path) => fs.writeFileSync(path, mcu.flash.subarray(0, FLASH_BYTES)),
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [order, ...values] = JSON.parse(line);
  console.log(JSON.stringify(orders[order](...values) ?? null));
});
