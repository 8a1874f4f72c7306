// The host's end of the cable. rp2040js takes every packet at once; a real host takes them only while it reads.
const { USBCDC } = require("rp2040js");

const BUFFER_CONTROLS = 0x80; // In the controller's RAM: eight bytes for each endpoint, IN first.
const FULL = 1 << 15;
const AVAILABLE = 1 << 10;
const LENGTH = 0x3ff;
const PACKET_BYTES = 64;
const PACKET_NANOS = 50_000; // At 12 Mbit/s.
const DTR_AND_RTS = 3;

class Usb {
  #open = false;
  #reading = false;
  #ready = false;
  #toChip = [];
  #toHost = [];

  attach(mcu) {
    const controller = mcu.usbCtrl;
    this.mcu = mcu;
    this.cdc = new USBCDC(controller);
    this.#ready = false;
    const setLines = this.cdc.cdcSetControlLineState.bind(this.cdc);
    this.cdc.cdcSetControlLineState = () => setLines(this.#open ? DTR_AND_RTS : 0);
    this.cdc.onDeviceConnected = () => (this.#ready = true);
    this.transfer = mcu.clock.createAlarm(() => this.#takePackets());
    const updated = controller.DPRAMUpdated.bind(controller);
    controller.DPRAMUpdated = (offset, value) => {
      if (this.#ready && offset === this.#inControl) this.transfer.schedule(PACKET_NANOS);
      else updated(offset, value);
    };
  }

  /** What the host does from now on. DTR is up while the port is open. */
  host(open, reading, data) {
    const linesChanged = open !== this.#open;
    this.#open = open;
    this.#reading = open && reading;
    this.#toChip.push(...data);
    if (this.#ready) {
      if (linesChanged) this.cdc.cdcSetControlLineState();
      this.#givePackets();
      this.transfer.schedule(PACKET_NANOS);
    }
  }

  heard() {
    return Buffer.concat(this.#toHost.splice(0));
  }

  get #inControl() {
    return BUFFER_CONTROLS + 8 * this.cdc.inEndpoint;
  }

  #givePackets() {
    const { cdc } = this;
    const bytes = this.#toChip.splice(0, cdc.txFIFO.size - cdc.txFIFO.itemCount);
    for (const byte of bytes.slice(0, -1)) cdc.txFIFO.push(byte);
    if (bytes.length) cdc.sendSerialByte(bytes.at(-1)); // This starts the transfer.
  }

  #takePackets() {
    const { usbCtrl, usbDPRAM, usbDPRAMView } = this.mcu;
    const control = usbDPRAMView.getUint32(this.#inControl, true);
    if (!this.#reading || !(control & AVAILABLE)) return;
    const start = usbCtrl.getEndpointBufferOffset(this.cdc.inEndpoint, false);
    [control, control >>> 16].forEach((half, index) => {
      const at = start + index * PACKET_BYTES;
      if (half & AVAILABLE) this.#toHost.push(usbDPRAM.slice(at, at + (half & LENGTH)));
    });
    usbDPRAMView.setUint32(this.#inControl, control & ~((FULL | AVAILABLE) * 0x10001), true);
    usbCtrl.indicateBufferReady(this.cdc.inEndpoint, false);
  }
}

module.exports = { Usb };
