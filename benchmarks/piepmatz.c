/* Piepmatz under uniformly random play, as docs/games/piepmatz.md reads it: a yardstick for speed, not a model of style.
   gcc -O3 -march=native -o piepmatz piepmatz.c
   ./piepmatz GAMES PLAYERS BLIND_DRAW CROWS SQUIRRELS THRESHOLD...   (prints JSON; the printed game: 300000 3 5 3 3 1 2 3 4) */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CROW = 4, SQUIRREL = 5, HAND = 4, QUEUE = 3 };
static int players, blind, crows, squirrels, positions, threshold[8];
static uint64_t rng = 0x1234567;
static long decisions;

static struct {
  int8_t deck[72], feeder[96], queue[QUEUE], hand[4][HAND], perch[3], ground[3][16];
  int8_t seed[9], pest[9], owned[4][72], of_species[4][6], pile[4][64];
  int n_deck, n_feeder, n_queue, n_hand[4], n_ground[3], n_pile[4], perches, ending;
} g;

static inline int below(int n) {
  uint64_t z = rng += 0x9E3779B97F4A7C15ull;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ull;
  z = (z ^ z >> 27) * 0x94D049BB133111EBull;
  return ((z ^ z >> 31) >> 32) * n >> 32;
}
static inline int decide(int n) { decisions++; return below(n); }
static inline int strength(int bird) { return bird % 12 / 2 + 1; }
static void shuffle(int8_t *a, int n) {
  for (int i = n - 1; i > 0; i--) { int j = below(i + 1); int8_t t = a[i]; a[i] = a[j]; a[j] = t; }
}
static inline int take(int8_t *a, int *n, int i) { int x = a[i]; a[i] = a[--*n]; return x; }
static inline void collect(int p, int bird) { g.owned[p][bird] = 1; g.of_species[p][bird / 12]++; }

static void setup(void) {
  memset(&g, 0, sizeof g);
  int two = players == 2, count[] = {0, 10 - two, 10 - 2 * two, 10 - two, crows - two, squirrels};
  for (int card = 1; card <= 3; card++)
    for (int k = 0; k < count[card]; k++) g.feeder[g.n_feeder++] = card;
  for (int i = 0; i < positions; i++) g.seed[i] = take(g.feeder, &g.n_feeder, below(g.n_feeder));
  for (int card = CROW; card <= SQUIRREL; card++)
    for (int k = 0; k < count[card]; k++) g.feeder[g.n_feeder++] = card;
  shuffle(g.feeder, g.n_feeder);
  for (; g.n_deck < (two ? 60 : 72); g.n_deck++) g.deck[g.n_deck] = g.n_deck;
  shuffle(g.deck, g.n_deck);
  g.perches = players == 4 ? 3 : 2;
  for (int k = 0; k < g.perches; k++) g.perch[k] = g.deck[--g.n_deck];
  for (int p = 0; p < players; p++)
    while (g.n_hand[p] < HAND) g.hand[p][g.n_hand[p]++] = g.deck[--g.n_deck];
  while (g.n_queue < QUEUE) g.queue[g.n_queue++] = g.deck[--g.n_deck];
}

static void suffer(int p, int pest) {
  if (pest == SQUIRREL)
    for (int k = 0; k < 2 && g.n_pile[p]; k++) take(g.pile[p], &g.n_pile[p], below(g.n_pile[p]));
  if (pest != CROW) return;
  int most = 0, n = 0, choice[72];
  for (int s = 0; s < 6; s++) if (g.of_species[p][s] > most) most = g.of_species[p][s];
  for (int b = 0; b < 72; b++) if (g.owned[p][b] && g.of_species[p][b / 12] == most) choice[n++] = b;
  int bird = choice[decide(n)];
  g.owned[p][bird] = 0; g.of_species[p][bird / 12]--;
}

static int capture(int p, int k) {
  int difference = -strength(g.perch[k]), seed = 0, pest = 0, best = 0;
  for (int i = 0; i < g.n_ground[k]; i++) difference += strength(g.ground[k][i]);
  if (difference < 1) return 0;
  if (difference >= blind) {
    if (!g.n_feeder) g.ending = 1;
    else { int card = g.feeder[--g.n_feeder]; if (card < CROW) seed = card; else pest = card; }
  } else if (difference >= threshold[0]) {
    int at = positions - 1;
    while (threshold[at] > difference) at--;
    seed = g.seed[at]; pest = g.pest[at];
    for (int i = at; i < positions; i++) { g.seed[i] = g.seed[i + 1]; g.pest[i] = g.pest[i + 1]; }
  }
  if (seed) g.pile[p][g.n_pile[p]++] = seed;
  collect(p, g.perch[k]);
  suffer(p, pest);
  for (int i = 1; i < g.n_ground[k]; i++) if (strength(g.ground[k][i]) > strength(g.ground[k][best])) best = i;
  g.perch[k] = g.ground[k][best];
  for (int i = best + 1; i < g.n_ground[k]; i++) g.ground[k][i - 1] = g.ground[k][i];
  g.n_ground[k]--;
  return 1;
}

static void turn(int p) {
  if (g.n_hand[p]) {
    int move = decide(g.n_hand[p] * g.perches), k = move % g.perches;
    int bird = take(g.hand[p], &g.n_hand[p], move / g.perches);
    g.ground[k][g.n_ground[k]++] = bird;
    if (capture(p, k)) while (capture(p, k));
    else {
      int n = 0, choice[HAND];
      for (int h = 0; h < g.n_hand[p]; h++) if (strength(g.hand[p][h]) <= strength(bird)) choice[n++] = h;
      int pick = n ? decide(n + 1) : 0;
      if (pick < n) collect(p, take(g.hand[p], &g.n_hand[p], choice[pick]));
    }
  }
  while (g.n_hand[p] < HAND && g.n_queue + g.n_deck) {
    int pick = decide(g.n_queue + (g.n_deck > 0));
    g.hand[p][g.n_hand[p]++] = pick < g.n_queue ? take(g.queue, &g.n_queue, pick) : g.deck[--g.n_deck];
    if (g.n_queue < QUEUE && g.n_deck) g.queue[g.n_queue++] = g.deck[--g.n_deck];
  }
  while (!g.seed[positions - 1]) {
    if (!g.n_feeder) { g.ending = 1; break; }
    int card = g.feeder[--g.n_feeder], at = 0;
    int8_t *column = card < CROW ? g.seed : g.pest;
    while (column[at]) at++;
    if (at < positions) column[at] = card;
  }
}

static void score(int *points, int *pairs) {
  for (int p = 0; p < players; p++)
    for (int k = 0; k < 2 && g.n_hand[p]; k++) collect(p, take(g.hand[p], &g.n_hand[p], decide(g.n_hand[p])));
  for (int p = 0; p < players; p++) {
    points[p] = pairs[p] = 0;
    for (int i = 0; i < g.n_pile[p]; i++) points[p] += g.pile[p][i];
    for (int b = 0; b < 72; b += 2) pairs[p] += g.owned[p][b] & g.owned[p][b + 1];
    points[p] += 5 * pairs[p];
    for (int s = 0; s < 6; s++) {
      int leads = 1;
      for (int q = 0; q < players; q++) leads &= g.of_species[p][s] >= g.of_species[q][s];
      if (leads) for (int b = 0; b < 12; b++) points[p] += g.owned[p][12 * s + b] * ((strength(b) + 1) / 2);
    }
  }
}

int main(int argc, char **argv) {
  long games = atol(argv[1]), exhausted = 0;
  players = atoi(argv[2]); blind = atoi(argv[3]); crows = atoi(argv[4]); squirrels = atoi(argv[5]);
  for (int i = 6; i < argc; i++) threshold[positions++] = atoi(argv[i]);
  double turns = 0, win[4] = {0}, mean[4] = {0};
  clock_t start = clock();
  for (long n = 0; n < games; n++) {
    setup();
    for (int cards = 1; !g.ending && cards; turns += players) {
      cards = 0;
      for (int p = 0; p < players; p++) turn(p);
      for (int p = 0; p < players; p++) cards += g.n_hand[p];
    }
    exhausted += !g.ending;
    int points[4], pairs[4], best = 0, winners = 0;
    score(points, pairs);
    for (int p = 0; p < players; p++) if (points[p] * 64 + pairs[p] > best) best = points[p] * 64 + pairs[p];
    for (int p = 0; p < players; p++) winners += points[p] * 64 + pairs[p] == best;
    for (int p = 0; p < players; p++) { mean[p] += points[p]; win[p] += (points[p] * 64 + pairs[p] == best) / (double)winners; }
  }
  double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  printf("{\"games_per_second\": %.0f, \"decisions\": %.2f, \"turns\": %.4f, \"exhausted\": %.5f, \"win\": [",
         games / seconds, (double)decisions / games, turns / games, (double)exhausted / games);
  for (int p = 0; p < players; p++) printf("%s%.5f", p ? ", " : "", win[p] / games);
  printf("], \"score\": [");
  for (int p = 0; p < players; p++) printf("%s%.4f", p ? ", " : "", mean[p] / games);
  puts("]}");
}
