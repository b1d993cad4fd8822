// Plays the exhibit's relay clicks and motor hum. A browser stays silent until it is touched.

export class Sound {
  constructor(session) {
    this.session = session;
  }

  unlock() {
    if (this.audio) return this.rest(false);
    const { rate, click, hum } = JSON.parse(this.session.waves());
    this.audio = new AudioContext();
    const buffer = (wave) => {
      const made = this.audio.createBuffer(1, wave.length, rate);
      made.copyToChannel(Float32Array.from(wave), 0);
      return made;
    };
    this.click = buffer(click);
    this.loudness = new GainNode(this.audio, { gain: 0 });
    this.loudness.connect(this.audio.destination);
    this.play({ buffer: buffer(hum), loop: true }, this.loudness);
  }

  follow(click, humming) {
    if (!this.audio) return;
    if (click) this.play({ buffer: this.click }, this.audio.destination);
    if (humming !== this.humming) {
      this.loudness.gain.setTargetAtTime(Number(humming), this.audio.currentTime, 0.03);
    }
    this.humming = humming;
  }

  rest(resting) {
    if (this.audio?.state === (resting ? "running" : "suspended")) {
      resting ? this.audio.suspend() : this.audio.resume();
    }
  }

  play(options, onward) {
    const source = new AudioBufferSourceNode(this.audio, options);
    source.connect(onward);
    source.start();
  }
}
