#include "view/lanes.h"

#include "common/array.h"
#include "common/trace_file.h"
#include "emulator/emulator.h"
#include "view/pictures.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A lane is sampled again after a hundredth of the calls so far, which bounds a long trace's cost.
 */
enum { EXACT_CALLS = 500, SAMPLING_SHARE = 100, STREAM_LEGACY = 1, STREAM_PER_THREAD = 2 };

struct lane {
    json_t *json;
    size_t index;
    size_t used_by, seen_by; /* the latest call's index, plus 1 */
    bool is_resource;
    struct lane *next_alive;

    /* What the page has so far. */
    const char *state;
    unsigned references, cuda_references;
    int contents, padding;
    bool may_have_changed, is_picture_old;
    size_t next_sample;
};

struct work_event {
    uint64_t work, stream;
    bool is_over;
};

static struct {
    json_t *summary, *streams, *queued; /* the last two by number, in decimal */
    struct lane **all, **by_id, **by_name, *alive;
    size_t count, capacity, id_capacity, name_capacity;
    const struct trace_type *stream_type;

    pthread_mutex_t mutex; /* for the events, which the emulator's own thread may add to */
    struct work_event *events;
    size_t event_count, event_capacity;

    /* The current call. */
    size_t index;
    json_t *call;
    struct lane *first_resource;
    bool has_run_work, has_trouble, reaches_unnamed;
} lanes = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static struct lane *lane_create(const char *kind, const char *description)
{
    struct lane *lane = trace_needed(malloc(sizeof *lane));

    *lane =
        (struct lane){json_pack("{sssosI}", "kind", kind, "description",
                                json_from_string(description), "start", (json_int_t)lanes.index),
                      lanes.count, .contents = NO_PICTURE};
    json_add(lanes.summary, "lanes", lane->json);
    ARRAY_REACH(lanes.all, lanes.capacity, lanes.count);
    return lanes.all[lanes.count++] = lane;
}

static void lane_use(struct lane *lane)
{
    if (!lane || lane->used_by == lanes.index + 1)
        return;
    lane->used_by = lanes.index + 1;
    lane->may_have_changed = true;
    json_add(lanes.call, "lanes", json_integer((json_int_t)lane->index));
    if (lane->is_resource && !lanes.first_resource)
        lanes.first_resource = lane;
}

static void lane_end(struct lane *lane)
{
    json_object_set_new(lane->json, "end", json_integer((json_int_t)lanes.index));
}

struct key {
    char text[24];
};

static struct key key_from_number(uint64_t number)
{
    struct key key;

    snprintf(key.text, sizeof key.text, "%" PRIu64, number);
    return key;
}

static struct lane *stream_lane(uint64_t stream)
{
    const struct key key = key_from_number(max_u64(stream, STREAM_LEGACY));
    const json_t *index = json_object_get(lanes.streams, key.text);

    if (index)
        return lanes.all[json_integer_value(index)];

    struct lane *lane = lane_create("stream", "CUDA stream");
    if (stream <= STREAM_PER_THREAD)
        json_object_set_new(
            lane->json, "name",
            json_string(stream == STREAM_PER_THREAD ? "per-thread stream" : "default stream"));
    json_object_set_new(lanes.streams, key.text, json_integer((json_int_t)lane->index));
    return lane;
}

static void work_note(uint64_t work, uint64_t stream, bool is_over)
{
    pthread_mutex_lock(&lanes.mutex);
    ARRAY_REACH(lanes.events, lanes.event_capacity, lanes.event_count);
    lanes.events[lanes.event_count++] = (struct work_event){work, stream, is_over};
    pthread_mutex_unlock(&lanes.mutex);
}

static void work_follow(const struct work_event *event)
{
    const struct key key = key_from_number(event->work);

    if (event->is_over) {
        json_array_append_new(json_object_get(lanes.queued, key.text),
                              json_integer((json_int_t)lanes.index));
        json_object_del(lanes.queued, key.text);
        lane_use(stream_lane(event->stream));
        lanes.has_run_work = true;
        return;
    }

    struct lane *lane = stream_lane(event->stream);
    json_t *span = json_pack("[I]", (json_int_t)lanes.index);
    json_add(lane->json, "work", span);
    json_object_set_new(lanes.queued, key.text, json_incref(span));
    lane_use(lane);
}

static const char *state_name(const struct cuemu_object *object)
{
    if (object->is_device)
        return object->is_lost ? "lost" : "device";
    if (object->is_mapped)
        return object->is_locked ? "contested" : "mapped";
    return object->is_locked ? "locked" : object->is_registered ? "registered" : "plain";
}

static struct lane *object_lane(const struct cuemu_object *object)
{
    struct lane **lane = &ARRAY_REACH(lanes.by_id, lanes.id_capacity, object->id)[object->id];

    if (*lane)
        return *lane;
    *lane = lane_create(object->is_device ? "device" : "resource", object->description);
    if (object->is_back_buffer)
        json_object_set_new((*lane)->json, "role", json_string("back buffer"));
    (*lane)->is_resource = !object->is_device;
    (*lane)->next_alive = lanes.alive;
    return lanes.alive = *lane;
}

static void contents_follow(struct lane *lane, const struct cuemu_object *object)
{
    const json_int_t index = (json_int_t)lanes.index;

    if (!lanes.has_trouble && (lanes.index < lane->next_sample || pictures_are_plenty())) {
        if (!lane->is_picture_old)
            json_add(lane->json, "pictures", json_pack("[I]", index));
        lane->is_picture_old = true;
        return;
    }

    const int contents = picture_add(lanes.summary, object, false);
    const int padding =
        object->pitch > object->row_bytes ? picture_add(lanes.summary, object, true) : NO_PICTURE;
    if (contents != lane->contents || padding != lane->padding || lane->is_picture_old)
        json_add(lane->json, "pictures", json_pack("[Iii]", index, contents, padding));
    if (object->pitch)
        json_object_set_new(lane->json, "shape",
                            json_pack("{sIsIsIsIsI}", "width", (json_int_t)object->width, "height",
                                      (json_int_t)object->height, "rowBytes",
                                      (json_int_t)object->row_bytes, "pitch",
                                      (json_int_t)object->pitch, "parts",
                                      (json_int_t)object->subresource_count));
    lane->contents = contents;
    lane->padding = padding;
    lane->may_have_changed = lane->is_picture_old = false;
    lane->next_sample = lanes.index < EXACT_CALLS ? 0 : lanes.index + lanes.index / SAMPLING_SHARE;
}

static void object_follow(const struct cuemu_object *object, void *data UNUSED)
{
    struct lane *lane = object_lane(object);
    const char *state = state_name(object);

    lane->seen_by = lanes.index + 1;
    if (state != lane->state || object->references != lane->references ||
        object->cuda_references != lane->cuda_references) {
        lane->state = state;
        lane->references = object->references;
        lane->cuda_references = object->cuda_references;
        json_add(lane->json, "states",
                 json_pack("[IsII]", (json_int_t)lanes.index, state, (json_int_t)object->references,
                           (json_int_t)object->cuda_references));
        lane_use(lane);
    }
    if (object->debug_name[0] && lane->used_by == lane->seen_by)
        json_object_set_new(lane->json, "debugName", json_from_string(object->debug_name));

    /* Queued work can reach a resource through arguments that earlier calls have set. */
    lane->may_have_changed |=
        (lanes.has_run_work && object->is_registered) || lanes.reaches_unnamed;
    if (lane->is_resource && lane->may_have_changed)
        contents_follow(lane, object);
}

static void deaths_note(void)
{
    for (struct lane **link = &lanes.alive, *lane; (lane = *link);) {
        if (lane->seen_by == lanes.index + 1) {
            link = &lane->next_alive;
            continue;
        }
        lane_end(lane);
        lane_use(lane);
        *link = lane->next_alive;
    }
}

static struct lane **name_lane(const struct trace_name *name)
{
    return &ARRAY_REACH(lanes.by_name, lanes.name_capacity, name->index)[name->index];
}

static void use_follow(struct trace_value *value, void *data UNUSED)
{
    if (value->form == TRACE_FORM_NAME && value->type != &trace_data_type)
        lane_use(*name_lane(value->name));
}

/* What a call on a resource gives, such as a pointer, a pitch or a view, stands for the resource.
 */
static void binding_follow(struct trace_value *value, void *source)
{
    if (value->form != TRACE_FORM_BINDING)
        return;

    const uint64_t number = binding_evaluate(value);
    const uint64_t id =
        value->type->kind == TRACE_OBJECT ? cuemu_object_id((const void *)(uintptr_t)number) : 0;
    struct lane *own = value->type == lanes.stream_type && number ? stream_lane(number)
                       : id < lanes.id_capacity                   ? lanes.by_id[id]
                                                                  : NULL;

    if (own && !json_object_get(own->json, "name"))
        json_object_set_new(own->json, "name", json_from_string(value->name->text));
    lane_use(*name_lane(value->name) = own ? own : source);
}

static void streams_follow(const struct replay_step *step)
{
    const struct trace_call *call = step->statement->call;

    for (size_t i = 0; i < call->parameter_count; i++) {
        if (call->parameters[i].type != lanes.stream_type ||
            !trace_call_succeeded(call, step->result))
            continue;

        struct lane *lane =
            stream_lane(trace_number_load(call->parameters[i].type, step->arguments[i]));
        lane_use(lane);
        if (strstr(call->name, "StreamDestroy"))
            lane_end(lane);
    }
    pthread_mutex_lock(&lanes.mutex);
    for (size_t i = 0; i < lanes.event_count; i++)
        work_follow(&lanes.events[i]);
    lanes.event_count = 0;
    pthread_mutex_unlock(&lanes.mutex);
}

/* These methods change resources that are not among their arguments. */
static bool call_reaches_unnamed(const struct trace_call *call)
{
    static const char *const methods[] = {"::Clear", "::Present", "::Reset", "::Execute"};

    for (size_t i = 0; i < ARRAY_SIZE(methods); i++) {
        if (strstr(call->symbol, methods[i]))
            return true;
    }
    return false;
}

void lanes_step(const struct replay_step *step, size_t index, json_t *call)
{
    lanes.index = index;
    lanes.call = call;
    lanes.first_resource = NULL;
    lanes.has_run_work = false;
    lanes.reaches_unnamed = call_reaches_unnamed(step->statement->call);
    lanes.has_trouble = step->findings || (step->difference_count && !pictures_are_plenty());
    statement_visit(step->statement, use_follow, NULL);

    struct lane *source = lanes.first_resource;
    streams_follow(step);
    cuemu_visit_objects(object_follow, NULL);
    deaths_note();
    statement_visit(step->statement, binding_follow, source);
}

void lanes_begin(json_t *summary)
{
    lanes.summary = summary;
    lanes.stream_type = trace_call_find("cudaStreamSynchronize")->parameters[0].type;
    lanes.streams = json_object();
    lanes.queued = json_object();
    cuemu_watch_work(work_note);
}

void lanes_end(void)
{
    cuemu_watch_work(NULL);
}
