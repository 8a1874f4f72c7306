/* Micro-Universe between two `quick` bots, a thousand times faster than the engine, for tune_micro_prices.py.
 *
 * It follows order_of_play.py and bot.py with the default options, and has no ships or tie-breaks. A tie is never
 * spun again, since one of the two bots refuses. Nothing is taken from it until real games have checked it.
 */
#include <math.h>
#include <stdint.h>
#include <string.h>

enum { CAPTURE, FIGHT, GUARD, AVOID };
enum { KINDS = 32, SLOTS = 26, PLANS = 1 << 18 };

typedef struct { int stats[4], companion, partner, swarm, grants, price; } Figure;
typedef struct { int kind, points, swarms; uint32_t stand_ins; } Side;
typedef struct { int copies[KINDS], withdrawn, lone_companion, score; uint32_t kinds; } Force;
typedef struct { uint64_t key; float worth, shares[4]; } Plan;

#define EACH(kind, set) for (uint32_t left_ = (set), kind; left_ && (kind = __builtin_ctz(left_), 1); left_ &= left_ - 1)

static Figure figures[KINDS];
static int firm_defence, companion_bit[KINDS];
static double wins[41], losses[41];
static Plan plans[PLANS];
static float matchups[4 * KINDS][4 * KINDS];
static uint64_t luck;

static double uniform(void) {
    luck = luck * 6364136223846793005u + 1442695040888963407u;
    return (luck >> 32) / 4294967296.0;
}

static int pick(const float *shares, int count) {
    double left = uniform();
    for (int at = 0; at < count - 1; at++)
        if ((left -= shares[at]) < 0) return at;
    return count - 1;
}

/* The rules. */

static int bonus(int stance) { return stance % 2 + (firm_defence && stance >= GUARD); }
static int claims(int stance) { return stance == CAPTURE || stance == GUARD; }
static int takes(int stance, Side loser) { return claims(stance) || (!loser.swarms && (stance == FIGHT || firm_defence)); }

static int edge(Side one, int stance, Side other, int against, int stat) {
    return figures[one.kind].stats[stat] + bonus(stance) - figures[other.kind].stats[stat] - bonus(against);
}

static double attacks_first(Side one, Side other) {
    int gap = 100 * (other.points - one.points);
    for (int stat = 0; stat < 4; stat++) gap += figures[other.kind].stats[stat] - figures[one.kind].stats[stat];
    return gap ? gap > 0 : 0.5;
}

static uint32_t available(const Force *force) {
    int out = force->withdrawn;
    return out >= 0 && force->copies[out] == 1 ? force->kinds & ~(1u << out) : force->kinds;
}

static Side side_of(const Force *force, int kind) {
    Side side = {kind, figures[kind].price - (force->lone_companion == kind), figures[kind].swarm, 0};
    EACH(other, force->kinds) side.swarms |= figures[other].grants == kind;
    return side;
}

static Side stand_in(int kind) { return (Side){kind, figures[kind].price, figures[kind].swarm, 0}; }
static int accepts(int one, int other) { return figures[one].companion && (figures[one].partner < 0 || figures[one].partner == other); }

/* The bot. */

static double prize(int stance, Side loser) {
    return takes(stance, loser) * loser.points * (!claims(stance) ? 1 : firm_defence ? 1.25 : 2);
}

static double worth(Side one, int stance, Side other, int against, int stat) {
    int at = 20 + edge(one, stance, other, against, stat);
    return wins[at] * prize(stance, other) - losses[at] * prize(against, one);
}

/* The attacker's best stat and its worth. `defender` becomes the figure that would meet it. */
static double best_attack(Side attacker, int stance, Side *defender, int against, int *best_stat) {
    double best = -1e9;
    Side sent = *defender;
    for (int stat = 0; stat < 4; stat++) {
        Side meets = sent;
        double least = worth(attacker, stance, sent, against, stat);
        EACH(kind, sent.stand_ins) {
            double swapped = worth(attacker, stance, stand_in(kind), against, stat);
            if (swapped < least) least = swapped, meets = stand_in(kind);
        }
        if (least > best) best = least, *best_stat = stat, *defender = meets;
    }
    return best;
}

static double payoff(Side mine, int stance, Side theirs, int against) {
    if (stance >= GUARD && against >= GUARD) return 0;
    double attacks = stance < GUARD && against < GUARD ? attacks_first(mine, theirs) : stance < GUARD;
    Side me = mine, them = theirs;
    int stat;
    return (attacks > 0 ? attacks * best_attack(mine, stance, &them, against, &stat) : 0) -
           (attacks < 1 ? (1 - attacks) * best_attack(theirs, against, &me, stance, &stat) : 0);
}

/* Turns worths into shares that favour the best, and gives the best. */
static float favour(float *values, int count) {
    float best = -1e9, whole = 0;
    for (int at = 0; at < count; at++) best = values[at] > best ? values[at] : best;
    for (int at = 0; at < count; at++) whole += values[at] = expf((values[at] - best) / 0.7f);
    for (int at = 0; at < count; at++) values[at] /= whole;
    return best;
}

/* As minimax.py. */
static float solve(double payoffs[4][4], float *shares) {
    double rows[5][9] = {{0}}, shift = 200;
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) rows[i][j] = payoffs[i][j] + shift;
        rows[i][4 + i] = rows[i][8] = 1, rows[4][i] = -1;
    }
    for (int enters = 0, pivots = 0; enters < 8 && pivots < 50; enters++) {
        if (rows[4][enters] >= -1e-9) continue;
        int at = -1;
        for (int i = 0; i < 4; i++)
            if (rows[i][enters] > 1e-9 && (at < 0 || rows[i][8] / rows[i][enters] < rows[at][8] / rows[at][enters])) at = i;
        double pivot = rows[at][enters];
        for (int j = 0; j < 9; j++) rows[at][j] /= pivot;
        for (int i = 0; i < 5; i++) {
            double factor = i == at ? 0 : rows[i][enters];
            for (int j = 0; j < 9; j++) rows[i][j] -= factor * rows[at][j];
        }
        enters = -1, pivots++;
    }
    for (int i = 0; i < 4; i++) shares[i] = rows[4][4 + i] / rows[4][8];
    return 1 / rows[4][8] - shift;
}

static uint64_t key_of(Side side) {
    uint64_t key = 0;
    EACH(kind, side.stand_ins) key |= companion_bit[kind];
    return key << 7 | side.kind << 2 | side.swarms << 1 | (side.points != figures[side.kind].price);
}

static const Plan *plan(Side mine, Side theirs) {
    uint64_t key = 1ull << 63 | key_of(mine) << 31 | key_of(theirs);
    Plan *found = &plans[key * 0x9E3779B97F4A7C15u >> 46];
    if (found->key == key) return found;
    double payoffs[4][4];
    *found = (Plan){key};
    for (int stance = 0; stance < 4; stance++)
        for (int against = 0; against < 4; against++)
            found->shares[stance] += (payoffs[stance][against] = payoff(mine, stance, theirs, against)) / 4;
    found->worth = firm_defence ? solve(payoffs, found->shares) : favour(found->shares, 4);
    return found;
}

static void choose_figures(const Force *forces, Side *sent) {
    Side sides[2][SLOTS];
    int count[2] = {0, 0}, keys[2][SLOTS];
    for (int seat = 0; seat < 2; seat++)
        EACH(kind, available(&forces[seat])) {
            Side side = side_of(&forces[seat], kind);
            keys[seat][count[seat]] = key_of(side), sides[seat][count[seat]++] = side;
        }
    for (int seat = 0; seat < 2; seat++) {
        float values[SLOTS] = {0};
        for (int i = 0; i < count[seat]; i++)
            for (int j = 0; j < count[!seat]; j++) {
                float *known = &matchups[keys[seat][i]][keys[!seat][j]];
                if (isnan(*known)) *known = plan(sides[seat][i], sides[!seat][j])->worth;
                values[i] += *known / count[!seat];
            }
        favour(values, count[seat]);
        Side *side = &sent[seat];
        *side = sides[seat][pick(values, count[seat])];
        EACH(kind, available(&forces[seat]) & ~(1u << side->kind))
            if (accepts(side->kind, kind) && accepts(kind, side->kind)) side->stand_ins |= 1u << kind;
    }
}

/* Play. A combat gives whether a figure was claimed or removed. */

static int combat(Force *forces) {
    Side sent[2];
    int stances[2], stat, lead = 0, attacker = 0;
    choose_figures(forces, sent);
    for (int seat = 0; seat < 2; seat++) stances[seat] = pick(plan(sent[seat], sent[!seat])->shares, 4);
    if (stances[0] < GUARD || stances[1] < GUARD) {
        attacker = stances[0] < GUARD && stances[1] < GUARD ? uniform() >= attacks_first(sent[0], sent[1]) : stances[1] < GUARD;
        best_attack(sent[attacker], stances[attacker], &sent[!attacker], stances[!attacker], &stat);
        int spins = 36 * uniform();
        lead = edge(sent[attacker], stances[attacker], sent[!attacker], stances[!attacker], stat) + spins / 6 - spins % 6;
    }
    for (int seat = 0; seat < 2; seat++) forces[seat].withdrawn = sent[seat].kind;
    if (!lead) return 0;
    int winner = lead > 0 ? attacker : !attacker;
    Force *beaten = &forces[!winner];
    Side loser = sent[!winner];
    forces[winner].withdrawn = -1;
    if (!takes(stances[winner], loser)) return 0;
    if (!--beaten->copies[loser.kind]) beaten->kinds &= ~(1u << loser.kind);
    beaten->withdrawn = -1, beaten->score -= loser.points;
    forces[winner].score += claims(stances[winner]) * loser.points;
    return 1;
}

static Force muster(const signed char *kinds) {
    Force force = {.withdrawn = -1};
    int companions = 0;
    for (; *kinds >= 0; kinds++) {
        force.copies[*kinds]++, force.kinds |= 1u << *kinds, force.score += figures[*kinds].price;
        if (figures[*kinds].companion) companions++, force.lone_companion = *kinds;
    }
    if (companions == 1) force.score--;
    else force.lone_companion = -1;
    return force;
}

void set_rules(const Figure *list, int count, int firm) {
    memcpy(figures, list, count * sizeof *list);
    firm_defence = firm;
    memset(plans, 0, sizeof plans), memset(matchups, 0xff, sizeof matchups); /* Not a number. */
    for (int kind = 0, companions = 0; kind < count; kind++) companion_bit[kind] = list[kind].companion << companions, companions += list[kind].companion;
    for (int at = 0; at < 41; at++) {
        wins[at] = losses[at] = 0;
        for (int spins = 0; spins < 36; spins++) {
            int lead = at - 20 + spins / 6 - spins % 6;
            wins[at] += (lead > 0) / 36.0, losses[at] += (lead < 0) / 36.0;
        }
    }
}

/* The share of games that a force wins, meeting each of the field in turn. A force is SLOTS kinds, ended by -1. */
double play(const signed char *force, const signed char *field, int size, int games, int seed) {
    int halves = 0;
    for (int game = 0; game < games; game++) {
        luck = ((uint64_t)seed << 24 | game) * 0x9E3779B97F4A7C15u;
        luck ^= luck >> 29;
        Force forces[2] = {muster(force), muster(field + SLOTS * ((seed + game) % size))};
        for (int quiet = 0; quiet < 10 && available(&forces[0]) && available(&forces[1]);) quiet = combat(forces) ? 0 : quiet + 1;
        halves += 1 + (forces[0].score > forces[1].score) - (forces[0].score < forces[1].score);
    }
    return halves / 2.0 / games;
}
