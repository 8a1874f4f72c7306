// rp2040js's RP2040, with what it lacks to run MicroPython in true time: a flash chip, its cache, and randomness.
const { BasePeripheral, ConsoleLogger, LogLevel, RP2040 } = require("rp2040js");

const FLASH = 0x10000000;
const SRAM = 0x20000000;
const ROM_TABLE_POINTER = 0x14;
const [SSI, TIMER, WATCHDOG, ROSC] = [0x18000, 0x40054, 0x40058, 0x40060];
const SSI_DATA = 0x60;
const TIMER_LOW = 0x28;
const ROSC_RANDOM_BIT = 0x1c;

const READ_UNIQUE_ID = 0x4b;
const ERASE_NANOS_A_BYTE = 45e6 / 4096; // Typical times of the Pico's W25Q16.
const PROGRAM_NANOS_A_BYTE = 0.4e6 / 256;
const CACHE_SETS = 1024; // 16 KB: two ways, and lines of 8 bytes.
const POLL_NANOS = 1000; // Two looks at the timer so close together are a busy wait,
const SKIP_NANOS = 10_000; // and this much of it is skipped at a time.

// A short cut for most of the traffic, where rp2040js would search its peripherals first.
const isSram = (address) => address >>> 18 === SRAM >>> 18;

class FlashCache {
  misses = 0;
  #lines = new Int32Array(2 * CACHE_SETS); // In each set, the line that was used last comes first.

  read(address) {
    if (address >>> 24 !== FLASH >>> 24) return;
    const lines = this.#lines;
    const line = address >>> 3;
    const set = 2 * (line % CACHE_SETS);
    if (lines[set] === line) return;
    if (lines[set + 1] !== line) this.misses++;
    lines[set + 1] = lines[set];
    lines[set] = line;
  }

  flush() {
    this.#lines.fill(0);
  }
}

class Mcu extends RP2040 {
  cache = new FlashCache();
  resetting = false;
  hooks = new Map();
  watched = new Uint8Array(0x10000); // By the low bits of an address: quicker to ask than the map.

  constructor({ rom, flash, id, missCycles, random }) {
    super();
    this.logger = new ConsoleLogger(LogLevel.Error, true);
    this.missCycles = missCycles;
    this.loadBootrom(rom);
    this.flash.set(flash);
    this.core.PC = FLASH;
    this.peripherals[WATCHDOG].onWatchdogTrigger = () => (this.resetting = true);
    this.peripherals[ROSC] = new BasePeripheral(this, "ROSC");
    this.peripherals[ROSC].readUint32 = (offset) => (offset === ROSC_RANDOM_BIT ? random() : 0);
    this.#answerUniqueId(id);
    this.#catchFlashRoutines();
    this.#skipBusyWaits();
  }

  /** Run until the clock shows `nanos`, or the chip resets itself. */
  runUntil(nanos) {
    const { cache, clock, core, hooks, watched } = this;
    const cycleNanos = 1e9 / this.clkSys;
    while (clock.nanos < nanos && !this.resetting) {
      if (core.waiting) {
        clock.tick(Math.min(clock.nextAlarm ? clock.nanosToNextAlarm : Infinity, nanos - clock.nanos));
        continue;
      }
      if (watched[core.PC & 0xffff]) hooks.get(core.PC)?.();
      const cycles = core.executeInstruction() + cache.misses * this.missCycles;
      cache.misses = 0;
      clock.tick(cycles * cycleNanos);
    }
  }

  /** Call `hook` whenever the instruction at `address` is next. */
  watch(address, hook) {
    this.watched[address & 0xfffe] = 1;
    this.hooks.set(address & ~1, hook);
  }

  readUint32(address) {
    if (isSram(address)) return this.sramView.getUint32(address & 0x3ffff, true);
    this.cache?.read(address);
    return super.readUint32(address);
  }

  readUint16(address) {
    this.cache?.read(address);
    return super.readUint16(address);
  }

  readUint8(address) {
    this.cache?.read(address);
    return super.readUint8(address);
  }

  writeUint32(address, value) {
    if (isSram(address)) this.sramView.setUint32(address & 0x3ffff, value, true);
    else super.writeUint32(address, value);
  }

  #answerUniqueId(id) {
    const ssi = this.peripherals[SSI];
    const [read, write] = [ssi.readUint32.bind(ssi), ssi.writeUint32.bind(ssi)];
    let answer = [];
    ssi.writeUint32 = (offset, value) => {
      if (offset === SSI_DATA && value === READ_UNIQUE_ID && !answer.length) answer = [0, 0, 0, 0, 0, ...id];
      write(offset, value);
    };
    ssi.readUint32 = (offset) => (offset === SSI_DATA && answer.length ? answer.shift() : read(offset));
  }

  #catchFlashRoutines() {
    const { core, flash, sram } = this;
    const routines = {
      RE: (at, count) => {
        flash.fill(0xff, at, at + count);
        this.clock.tick(count * ERASE_NANOS_A_BYTE);
      },
      RP: (at, data, count) => {
        for (let index = 0; index < count; index++) flash[at + index] &= sram[data - SRAM + index];
        this.clock.tick(count * PROGRAM_NANOS_A_BYTE);
      },
      FC: () => this.cache.flush(),
      IF: () => {},
      EX: () => {},
      CX: () => {},
    };
    for (let entry = this.readUint16(ROM_TABLE_POINTER); this.readUint16(entry); entry += 4) {
      const routine = routines[String.fromCharCode(this.readUint8(entry), this.readUint8(entry + 1))];
      if (!routine) continue;
      this.watch(this.readUint16(entry + 2), () => {
        routine(...core.registers.subarray(0, 3));
        core.PC = core.LR & ~1;
      });
    }
  }

  #skipBusyWaits() {
    const { clock, core } = this;
    const timer = this.peripherals[TIMER];
    const read = timer.readUint32.bind(timer);
    let [lastNanos, lastCaller] = [0, 0];
    timer.readUint32 = (offset) => {
      if (offset === TIMER_LOW) {
        if (core.LR === lastCaller && clock.nanos - lastNanos < POLL_NANOS) {
          // Never past an event, which the wait may be for.
          const free = clock.nextAlarm ? clock.nanosToNextAlarm - POLL_NANOS : Infinity;
          clock.tick(Math.max(0, Math.min(free, SKIP_NANOS)));
        }
        [lastNanos, lastCaller] = [clock.nanos, core.LR];
      }
      return read(offset);
    };
  }
}

module.exports = { Mcu };
