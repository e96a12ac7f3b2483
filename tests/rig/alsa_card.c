/* An ALSA plug-in that behaves like a bare card: one rate for each direction, one user at a time, and real-time pace.
 * What a card plays is added to ID.played in its `room`, a folder. What it captures, on the right channel only, is what
 * has been added since it started to the file of the card that it `hears`. Each start is noted in `started`. */
#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>
#include <sys/file.h>
#include <sys/timerfd.h>
#include <time.h>

#define ROOM_RATE 48000

typedef struct {
    snd_pcm_ioplug_t io;
    char id[64];
    int room, lock, timer, air, running;
    double began;
} Card;

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + t.tv_nsec / 1e9;
}

static int start(snd_pcm_ioplug_t *io) {
    Card *card = io->private_data;
    int log = openat(card->room, "started", O_WRONLY | O_APPEND | O_CREAT, 0600);
    dprintf(log, "%s %s\n", io->stream ? "capture" : "playback", card->id);
    close(log);
    card->began = now();
    card->running = 1;
    return 0;
}

static int stop(snd_pcm_ioplug_t *io) {
    ((Card *)io->private_data)->running = 0;
    return 0;
}

static snd_pcm_sframes_t pointer(snd_pcm_ioplug_t *io) {
    Card *card = io->private_data;
    return card->running ? (long)((now() - card->began) * io->rate) % io->buffer_size : 0;
}

static snd_pcm_sframes_t transfer(snd_pcm_ioplug_t *io, const snd_pcm_channel_area_t *areas, snd_pcm_uframes_t at,
                                  snd_pcm_uframes_t frames) {
    Card *card = io->private_data;
    short(*sound)[2] = (short(*)[2])areas->addr + at;
    if (!io->stream) return write(card->air, sound, 4 * frames) / 4;
    int step = ROOM_RATE / io->rate;
    short(*air)[2] = calloc(frames * step, 4);
    read(card->air, air, 4 * frames * step);
    for (int frame = 0; frame < frames; frame++) {
        sound[frame][0] = 0;
        sound[frame][1] = air[frame * step][0] / 4;
    }
    free(air);
    return frames;
}

static int revents(snd_pcm_ioplug_t *io, struct pollfd *fds, unsigned count, unsigned short *events) {
    long ticks;
    read(((Card *)io->private_data)->timer, &ticks, sizeof ticks);
    *events = snd_pcm_avail_update(io->pcm) >= (long)io->period_size ? (io->stream ? POLLIN : POLLOUT) : 0;
    return 0;
}

static int release(snd_pcm_ioplug_t *io) {
    Card *card = io->private_data;
    int files[] = {card->room, card->lock, card->timer, card->air};
    for (int at = 0; at < 4; at++) close(files[at]);
    return 0;
}

static snd_pcm_ioplug_callback_t callbacks = {.start = start, .stop = stop, .prepare = stop, .pointer = pointer,
                                              .transfer = transfer, .close = release, .poll_revents = revents};

static const char *text(snd_config_t *conf, const char *key) {
    snd_config_t *node;
    const char *value = "";
    if (!snd_config_search(conf, key, &node)) snd_config_get_string(node, &value);
    return value;
}

SND_PCM_PLUGIN_DEFINE_FUNC(card) {
    long rate = atol(text(conf, stream ? "capture" : "playback"));
    char file[128];
    if (!rate) return -ENOENT;

    Card *card = calloc(1, sizeof *card);
    snprintf(card->id, sizeof card->id, "%s", text(conf, "id"));
    card->room = open(text(conf, "room"), O_DIRECTORY);
    snprintf(file, sizeof file, "%s.%d.lock", card->id, stream);
    card->lock = openat(card->room, file, O_CREAT | O_RDWR, 0600);
    if (flock(card->lock, LOCK_EX | LOCK_NB)) return -EBUSY;
    snprintf(file, sizeof file, "%s.played", stream ? text(conf, "hears") : card->id);
    card->air = openat(card->room, file, O_CREAT | O_RDWR | O_APPEND, 0600);
    lseek(card->air, 0, SEEK_END);
    card->timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
    timerfd_settime(card->timer, 0, &(struct itimerspec){{0, 10000000}, {0, 10000000}}, 0);
    card->io = (snd_pcm_ioplug_t){.version = SND_PCM_IOPLUG_VERSION, .name = "card", .callback = &callbacks,
                                  .private_data = card, .poll_fd = card->timer, .poll_events = POLLIN};
    int error = snd_pcm_ioplug_create(&card->io, name, stream, mode);
    if (error < 0) return error;

    unsigned access = SND_PCM_ACCESS_RW_INTERLEAVED, format = SND_PCM_FORMAT_S16_LE;
    snd_pcm_ioplug_set_param_list(&card->io, SND_PCM_IOPLUG_HW_ACCESS, 1, &access);
    snd_pcm_ioplug_set_param_list(&card->io, SND_PCM_IOPLUG_HW_FORMAT, 1, &format);
    snd_pcm_ioplug_set_param_minmax(&card->io, SND_PCM_IOPLUG_HW_CHANNELS, 2, 2);
    snd_pcm_ioplug_set_param_minmax(&card->io, SND_PCM_IOPLUG_HW_RATE, rate, rate);
    snd_pcm_ioplug_set_param_minmax(&card->io, SND_PCM_IOPLUG_HW_PERIOD_BYTES, 64, 1 << 18);
    snd_pcm_ioplug_set_param_minmax(&card->io, SND_PCM_IOPLUG_HW_PERIODS, 2, 1024);
    *pcmp = card->io.pcm;
    return 0;
}
SND_PCM_PLUGIN_SYMBOL(card);
