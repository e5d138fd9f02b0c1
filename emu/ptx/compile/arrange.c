#include "ptx/compile/arrange.h"

enum { FALL, TAKEN };
enum { EFFORT_OF_A_VISIT = 8 };

struct node {
    u32 first, end, next[2];
    const struct instruction *branch;
    struct source_line last_line;
    u32 region, visit, lowest_visit, edges_tried;
    bool is_pending, is_in_loop;
    u32 position, loop_end; /* in the order; a loop's end is kept in its head */
    u32 back_edges, latch, block;
};

/* A stretch of the order whose nodes can all be reached from `head`. */
struct region {
    u32 head, end;
};

struct graph {
    struct program *program;
    struct arena *arena;
    const struct routine *routine;
    LIST(struct node) nodes;
    LIST(struct region) regions;
    LIST(u32) sequence;
    u32 *order, *path, *pending;
    u32 first_reached, order_count;
};

static struct node *node_at(const struct graph *graph, u32 index)
{
    return &graph->nodes.items[index];
}

static struct node *add_node(struct graph *graph, u32 first, u32 next)
{
    struct node *node = APPEND(graph->arena, graph->nodes);

    *node = (struct node){.first = first, .end = first, .next = {next, NO_BLOCK}};
    return node;
}

static bool ends_block(const struct op *op)
{
    return op->code == OP_barrier || is_call(op);
}

static bool never_goes_on(const struct op *op)
{
    return op->code == OP_exit || op->code == OP_return || op->code == OP_trap ||
           op->code == OP_assert;
}

/* Until they are resolved, jumps name a label n as node `code.count + 1 + n`. */
static void split(struct graph *graph)
{
    const instruction_list *code = &graph->routine->code;
    u32 *labelled = NEW_ARRAY(graph->arena, u32, graph->routine->label_count);
    struct node *node = add_node(graph, 0, NO_BLOCK);

    for (u32 i = 0; i < code->count; i++) {
        const struct op *op = &code->items[i].op;
        const u32 following = graph->nodes.count;

        node->last_line = code->items[i].line;
        if (op->code == OP_label) {
            labelled[op->branch.target] = following;
        } else if (op->code == OP_branch) {
            node->branch = &code->items[i];
            node->next[TAKEN] = code->count + 1 + op->branch.target;
        } else if (op->code != OP_jump) {
            node->end = i + 1;
            if (!ends_block(op) && !never_goes_on(op))
                continue;
        }
        if (!never_goes_on(op))
            node->next[FALL] =
                op->code == OP_jump ? code->count + 1 + op->branch.target : following;
        node = add_node(graph, i + 1, NO_BLOCK);
    }
    for (u32 i = 0; i < graph->nodes.count; i++) {
        for (u32 *next = node_at(graph, i)->next, edge = 0; edge < 2; edge++) {
            if (next[edge] != NO_BLOCK && next[edge] > code->count)
                next[edge] = labelled[next[edge] - code->count - 1];
        }
    }
}

static bool only_passes_on(const struct node *node)
{
    return node->first == node->end && !node->branch && node->next[FALL] != NO_BLOCK;
}

/* Backward, so that a long chain is mostly shortened before it is followed. */
static void bypass_empty_nodes(struct graph *graph)
{
    enum { MAX_HOPS = 16 };

    for (u32 i = graph->nodes.count; i-- > 0;) {
        struct node *node = node_at(graph, i);

        for (u32 edge = 0; edge < 2 && node->next[edge] != NO_BLOCK; edge++) {
            for (u32 hops = 0; hops < MAX_HOPS && only_passes_on(node_at(graph, node->next[edge]));
                 hops++)
                node->next[edge] = node_at(graph, node->next[edge])->next[FALL];
        }
        if (node->next[TAKEN] == node->next[FALL]) {
            node->branch = NULL;
            node->next[TAKEN] = NO_BLOCK;
        }
    }
}

/* Places a finished component before those placed so far. A loop becomes a region of its own. */
static void place_component(struct graph *graph, u32 root, u32 *pending_count, u32 *free_end)
{
    const u32 end = *free_end;
    const bool is_loop = graph->pending[*pending_count - 1] != root;
    u32 member;

    if (is_loop) {
        *APPEND(graph->arena, graph->regions) = (struct region){root, end};
        node_at(graph, root)->loop_end = end;
    }
    do {
        member = graph->pending[--*pending_count];

        struct node *node = node_at(graph, member);

        node->is_pending = false;
        node->is_in_loop |= is_loop || node->next[FALL] == member || node->next[TAKEN] == member;
        node->position = --*free_end;
        graph->order[node->position] = member;
        if (is_loop) {
            node->region = graph->regions.count - 1;
            node->visit = node->edges_tried = 0;
        }
    } while (member != root);
}

/* Tarjan's strongly connected components, with the edges into the head left out. */
static u32 order_region(struct graph *graph, u32 number)
{
    const struct region region = graph->regions.items[number];
    u32 depth = 0, pending_count = 0, visits = 0, free_end = region.end;

    for (graph->path[depth++] = region.head; depth > 0;) {
        const u32 index = graph->path[depth - 1];
        struct node *node = node_at(graph, index);

        if (!node->visit) {
            node->visit = node->lowest_visit = ++visits;
            node->is_pending = true;
            graph->pending[pending_count++] = index;
        }
        if (node->edges_tried < 2) {
            const u32 next = node->next[TAKEN - node->edges_tried++];

            if (next == NO_BLOCK || next == region.head || node_at(graph, next)->region != number)
                continue;
            if (!node_at(graph, next)->visit)
                graph->path[depth++] = next;
            else if (node_at(graph, next)->is_pending)
                node->lowest_visit = (u32)min_u64(node->lowest_visit, node_at(graph, next)->visit);
            continue;
        }
        if (--depth > 0) {
            struct node *parent = node_at(graph, graph->path[depth - 1]);

            parent->lowest_visit = (u32)min_u64(parent->lowest_visit, node->lowest_visit);
        }
        if (node->lowest_visit == node->visit)
            place_component(graph, index, &pending_count, &free_end);
    }
    /* A node is visited again for each loop around it. */
    program_spend(graph->program, (u64)visits * EFFORT_OF_A_VISIT);
    return free_end;
}

static void order_nodes(struct graph *graph)
{
    graph->order_count = graph->nodes.count;
    graph->order = NEW_ARRAY(graph->arena, u32, graph->order_count);
    graph->path = NEW_ARRAY(graph->arena, u32, graph->order_count);
    graph->pending = NEW_ARRAY(graph->arena, u32, graph->order_count);
    *APPEND(graph->arena, graph->regions) = (struct region){0, graph->order_count};
    graph->first_reached = order_region(graph, 0);
    for (u32 i = 1; i < graph->regions.count; i++)
        order_region(graph, i);
}

static bool goes_back(const struct graph *graph, const struct node *from, u32 to)
{
    return to != NO_BLOCK && node_at(graph, to)->position <= from->position;
}

static void add_to_sequence(struct graph *graph, u32 index)
{
    node_at(graph, index)->block = graph->sequence.count;
    *APPEND(graph->arena, graph->sequence) = index;
}

static void close_loop(struct graph *graph, u32 head)
{
    const struct node last = *node_at(graph, graph->sequence.items[graph->sequence.count - 1]);

    if (node_at(graph, head)->back_edges == 1 &&
        (last.next[FALL] == head || last.next[TAKEN] == head))
        return;

    struct node *latch = add_node(graph, 0, head);

    latch->last_line = last.last_line;
    latch->is_in_loop = true;
    node_at(graph, head)->latch = graph->nodes.count - 1;
    add_to_sequence(graph, graph->nodes.count - 1);
}

static void add_latches(struct graph *graph)
{
    u32 *open_loops = graph->path, depth = 0;

    for (u32 position = graph->first_reached; position < graph->order_count; position++) {
        const struct node *node = node_at(graph, graph->order[position]);

        add_to_sequence(graph, graph->order[position]);
        for (u32 edge = 0; edge < 2; edge++) {
            if (goes_back(graph, node, node->next[edge]))
                node_at(graph, node->next[edge])->back_edges++;
        }
        if (node->loop_end)
            open_loops[depth++] = graph->order[position];
        while (depth > 0 && node_at(graph, open_loops[depth - 1])->loop_end == position + 1)
            close_loop(graph, open_loops[--depth]);
    }
}

static u32 successor_block(const struct graph *graph, u32 index, u32 edge)
{
    const struct node *node = node_at(graph, index);

    if (node->next[edge] == NO_BLOCK)
        return NO_BLOCK;

    const struct node *next = node_at(graph, node->next[edge]);

    if (next->latch && goes_back(graph, node, node->next[edge]))
        return node_at(graph, next->latch)->block;
    return next->block;
}

static void write_block(struct graph *graph, struct routine *routine, instruction_list *code,
                        u32 index)
{
    const struct node *node = node_at(graph, index);
    const u32 first = code->count, following = node->block + 1;
    u32 fall = successor_block(graph, index, FALL), taken = successor_block(graph, index, TAKEN);

    for (u32 i = node->first; i < node->end; i++)
        code->items[code->count++] = routine->code.items[i];
    if (node->branch) {
        struct instruction *branch = &code->items[code->count++];

        *branch = *node->branch;
        /* Of two ways back, the inner loop's comes first. */
        if (taken == following || (taken < fall && fall < following)) {
            const u32 other = fall;

            fall = taken;
            taken = other;
            branch->op.branch.negated = !branch->op.branch.negated;
        }
        branch->op.branch.target = taken;
    }
    if (fall != NO_BLOCK && fall != following)
        code->items[code->count++] =
            (struct instruction){{.code = OP_jump, .branch.target = fall}, node->last_line};
    *APPEND(graph->arena, routine->blocks) = (struct block){.first = first,
                                                            .end = code->count,
                                                            .successors = {fall, taken},
                                                            .is_in_loop = node->is_in_loop};
}

void routine_arrange(struct program *program, struct routine *routine)
{
    struct graph graph = {.program = program, .arena = program->arena, .routine = routine};
    instruction_list code = {0};

    split(&graph);
    bypass_empty_nodes(&graph);
    order_nodes(&graph);
    add_latches(&graph);
    code.capacity = routine->code.count + graph.sequence.count;
    code.items = NEW_ARRAY(graph.arena, struct instruction, code.capacity);
    for (u32 i = 0; i < graph.sequence.count; i++)
        write_block(&graph, routine, &code, graph.sequence.items[i]);
    routine->code = code;
}
