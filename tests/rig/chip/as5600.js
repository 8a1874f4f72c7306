// An AS5600 on an I2C bus that takes its time. Its filter is not modelled.
const { I2CMode } = require("rp2040js");

const ADDRESS = 0x36;
const STATUS = 0x0b;
const RAW_ANGLE = 0x0c;
const AGC = 0x1a;
const BIT_NANOS = 2500; // 400 kHz.
const TX_EMPTY = 1 << 4;

class AS5600 {
  wired = true;
  #registers = new Uint8Array(256);
  #pointer = 0;
  #addressed = false; // The first byte that is written sets the pointer.
  #script = { raws: [0], from: 0, stepUs: 1 };

  constructor(micros) {
    this.micros = micros;
    this.#registers[STATUS] = 0x20; // Magnet found.
    this.#registers.set([64, 0x08, 0x34], AGC); // Mid-range gain, then the magnitude.
  }

  /** Give one raw angle every `stepUs` from now on, and then stay at the last. */
  play(raws, stepUs) {
    this.#script = { raws, stepUs, from: this.micros() };
  }

  attach(mcu) {
    const bus = mcu.i2c[0];
    const after = (bits, done) => mcu.clock.createAlarm(done).schedule(bits * BIT_NANOS);
    // rp2040js raises TX_EMPTY as a byte starts to leave. The SDK asks for it once the byte has left.
    const raise = bus.setInterrupts.bind(bus);
    bus.setInterrupts = (mask) => raise(mask & ~TX_EMPTY);
    const finish = (complete) => () => {
      complete();
      if (bus.txFIFO.empty) raise(TX_EMPTY);
    };
    const answers = (address) => this.wired && address === ADDRESS;

    bus.onStart = () => after(1, () => bus.completeStart());
    bus.onStop = () => after(1, finish(() => bus.completeStop()));
    bus.onConnect = (address, mode) => {
      this.#addressed = mode === I2CMode.Read;
      after(9, () => bus.completeConnect(answers(address)));
    };
    bus.onWriteByte = (byte) => after(9, finish(() => bus.completeWrite(this.wired && this.#write(byte))));
    bus.onReadByte = () => after(9, finish(() => bus.completeRead(this.wired ? this.#read() : 0xff)));
    for (const pin of [4, 5]) mcu.gpio[pin].setInputValue(true); // The pull-ups.
  }

  #write(byte) {
    if (this.#addressed) this.#registers[this.#pointer++ & 0xff] = byte;
    else this.#pointer = byte;
    this.#addressed = true;
    return true;
  }

  #read() {
    if (this.#pointer === RAW_ANGLE) {
      const { raws, from, stepUs } = this.#script;
      const raw = raws[Math.min(Math.floor((this.micros() - from) / stepUs), raws.length - 1)];
      this.#registers.set([raw >> 8, raw & 0xff], RAW_ANGLE);
      this.onSample?.();
    }
    return this.#registers[this.#pointer++ & 0xff];
  }
}

module.exports = { AS5600 };
