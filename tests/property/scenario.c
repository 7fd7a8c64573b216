// Draws a scenario's fleet and its order.
#include "draw.h"

static void draw_size(Scenario *scenario) {
    static const int node_cards[] = {1, 2, 2, 3, 4, 4, 4, 4, 5, 6, 7, 8};
    scenario->node_cards = DRAW_FROM(scenario, node_cards);
    if (chance(scenario, 18)) {
        scenario->vendor_count = 2 + draw(scenario, MAX_VENDORS - 1);
        scenario->node_count = scenario->vendor_count * (1 + draw(scenario, 2));
        return;
    }
    const int most = chance(scenario, 3) ? MAX_NODES : chance(scenario, 15) ? 12 : 4;
    scenario->node_count = 1 + draw(scenario, most);
}

static void draw_nodes(Scenario *scenario) {
    const bool has_tree = chance(scenario, 65);
    const int vendor_nodes = scenario->node_count / MAX(scenario->vendor_count, 1);
    for (int n = 0; n < scenario->node_count; n++) {
        FleetNode *node = &scenario->nodes[n];
        // Every vendor has a node01.
        g_autofree char *name = g_strdup_printf("node%02d", n % vendor_nodes + 1);
        node->now = sound_server(name, scenario->model, scenario->node_cards, 10 * (n + 1));
        node->now.has_tree = has_tree;
        node->before = node->now;
        node->vendor = scenario->vendor_count ? n / vendor_nodes + 1 : 0;
    }
    TELL(scenario, "%d nodes of %d %s, %s Slurm, %s a PCI tree, with %g%% noise, in %s.\n",
         scenario->node_count, scenario->node_cards, scenario->model->gpu,
         scenario->under_slurm ? "under" : "without", has_tree ? "with" : "without",
         100 * scenario->noise, scenario->runs_span_nodes ? "common runs" : "runs of their own");
}

// Prices are 15% apart, so that the noise cannot change the ranks of sound offers.
static void draw_prices(Scenario *scenario) {
    const int cheapest = draw(scenario, scenario->vendor_count);
    for (int i = 0; i < scenario->vendor_count; i++) {
        const int vendor = (cheapest + i) % scenario->vendor_count + 1;
        scenario->prices[vendor] = 100000 + 15000 * i;
        TELL(scenario, "Vendor v%d sends its results, and asks %.0f.\n", vendor,
             scenario->prices[vendor]);
    }
}

static void draw_order(Scenario *scenario) {
    static const int max_errors[] = {-1, -1, 0, 0, 1000000};
    Order *order = &scenario->order;
    order->names_nodes = chance(scenario, 50);
    order->has_max_age = chance(scenario, 40);
    order->has_max_temperature = chance(scenario, 40);
    order->has_max_spread = chance(scenario, 30) && scenario->noise < 0.02;
    order->max_errors = DRAW_FROM(scenario, max_errors);
}

Scenario *scenario_new(uint64_t seed) {
    static const double noises[] = {0.003, 0.01, 0.02};
    Scenario *scenario = g_new0(Scenario, 1);
    scenario->random.state = random_bits(&(Random){seed});
    scenario->visits = g_array_new(false, false, sizeof(Visit));
    scenario->story = g_string_new(NULL);
    scenario->model = &DRAW_FROM(scenario, models);
    scenario->noise = DRAW_FROM(scenario, noises);
    scenario->under_slurm = chance(scenario, 50);
    scenario->runs_span_nodes = chance(scenario, 30);
    draw_size(scenario);
    draw_nodes(scenario);
    if (scenario->vendor_count) {
        draw_prices(scenario);
    } else {
        scenario->has_earlier_run = chance(scenario, 60);
        scenario->has_burn_in = chance(scenario, 85);
    }
    draw_order(scenario);
    plant_faults(scenario);
    draw_history(scenario);
    return scenario;
}

void scenario_free(Scenario *scenario) {
    g_array_unref(scenario->visits);
    g_string_free(scenario->story, true);
    g_free(scenario);
}
