const BLOCK_BITS = 6;

/** The peak of a column of totals, and how many are above 0. A change costs a block of entries, not the column. */
export class Gauge {
  /** The totals over `unit`, as of the last reading. */
  private readonly scaled: Float32Array;
  private readonly totals: Int32Array | Float64Array;
  private readonly unit: number;
  private readonly stale: Uint8Array;
  private readonly peaks: Float64Array;
  private readonly used: Int32Array;

  constructor(totals: Int32Array | Float64Array, unit: number) {
    const blocks = (totals.length >> BLOCK_BITS) + 1;
    this.totals = totals;
    this.unit = unit;
    this.scaled = new Float32Array(totals.length);
    this.stale = new Uint8Array(blocks).fill(1);
    this.peaks = new Float64Array(blocks);
    this.used = new Int32Array(blocks);
  }

  changed(index: number): void {
    this.stale[index >> BLOCK_BITS] = 1;
  }

  /** Copy `values` to keep them. */
  read(): { peak: number; used: number; values: Float32Array } {
    let peak = 0;
    let used = 0;
    for (let block = 0; block < this.stale.length; block++) {
      if (this.stale[block]) this.recount(block);
      if (this.peaks[block] > peak) peak = this.peaks[block];
      used += this.used[block];
    }
    return { peak: peak / this.unit, used, values: this.scaled };
  }

  private recount(block: number): void {
    const { totals, scaled, unit } = this;
    let peak = 0;
    let used = 0;
    for (let i = block << BLOCK_BITS, end = Math.min(totals.length, (block + 1) << BLOCK_BITS); i < end; i++) {
      const total = totals[i];
      if (total > peak) peak = total;
      if (total > 0) used++;
      scaled[i] = total / unit;
    }
    this.stale[block] = 0;
    this.peaks[block] = peak;
    this.used[block] = used;
  }
}
