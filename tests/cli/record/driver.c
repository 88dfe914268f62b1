/* The least that a driver can be, for i915 and Xe. It does what its arguments say, in order:
 *
 *   open N             opens the Nth GPU; the later steps use it
 *   queue CLASS        makes a queue on an engine class, as the kernel numbers them
 *   buffer ADDRESS N   makes a buffer of N pages at a GPU address
 *   user ADDRESS N     the same in this program's own memory
 *   store OFFSET VALUE writes a dword into the newest buffer
 *   hide               makes the newest buffer unreadable
 *   free               drops the newest buffer
 *   submit N           submits N batches, each at the next place in the batch buffer
 *   frame N            says in the newest buffer, as Mesa does, that frame N is in progress
 *   draw N             submits a batch that writes to the newest buffer and draws N vertices
 *   refused            makes a submission that the kernel refuses
 *   threads N          has N threads submit 25 batches each
 *   fork               goes on in a child, and then again in the parent
 *   wait               prints a line and waits for a signal
 *   crash              dies of SIGSEGV
 *
 * Each request's argument is an array of dwords, laid out as in the kernel's headers. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define WIDE(value) (uint32_t)(uint64_t)(value), (uint32_t)((uint64_t)(value) >> 32)
#define TRY(number, argument) ioctl(fd, _IOC(_IOC_READ | _IOC_WRITE, 'd', number, sizeof argument), argument)
#define ASK(number, argument) (TRY(number, argument) ? (perror("request " #number), exit(99)) : (void)0)

enum { PAGE = 4096, BATCHES = 0x100000, BATCH_PAGES = 4, BATCH_END = 0x05000000 };

static struct buffer { uint32_t handle, *memory; uint64_t address, size; } buffers[16];
static int fd, is_xe, count;
static uint32_t vm, queue;
static _Atomic uint32_t submitted;

static void xe_bind(uint32_t operation, uint32_t handle, void *memory, struct buffer *buffer) {
    uint32_t bind[34] = {[2] = vm, [5] = 1, [8] = handle, [10] = WIDE(memory), WIDE(buffer->size), WIDE(buffer->address), operation};
    ASK(0x45, bind);
}

static void make_buffer(uint64_t address, uint64_t pages) {
    struct buffer *buffer = &buffers[count++];
    uint64_t size = pages * PAGE, offset;
    *buffer = (struct buffer){.address = address, .size = size};
    if (is_xe) {
        uint32_t create[14] = {[2] = WIDE(size), 1};
        ASK(0x41, create);
        uint32_t map[10] = {[2] = buffer->handle = create[7]};
        ASK(0x42, map);
        memcpy(&offset, &map[4], 8);
        xe_bind(0, buffer->handle, NULL, buffer);
    } else {
        uint32_t create[4] = {WIDE(size)};
        ASK(0x5b, create);
        uint32_t map[8] = {buffer->handle = create[2], [4] = 2};
        ASK(0x64, map);
        memcpy(&offset, &map[2], 8);
    }
    buffer->memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, offset);
}

static void make_user_buffer(uint64_t address, uint64_t pages) {
    struct buffer *buffer = &buffers[count++];
    void *memory = mmap(NULL, pages * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *buffer = (struct buffer){0, memory, address, pages * PAGE};
    if (is_xe)
        return xe_bind(2, 0, memory, buffer);
    uint32_t create[6] = {WIDE(memory), WIDE(buffer->size)};
    ASK(0x73, create);
    buffer->handle = create[5];
}

static void free_buffer(void) {
    struct buffer *buffer = &buffers[--count];
    uint32_t close[2] = {buffer->handle};
    if (is_xe)
        xe_bind(1, 0, NULL, buffer);
    ASK(0x09, close);
}

static void make_queue(uint32_t class) {
    if (is_xe) {
        uint32_t engine[2] = {class}, create[12] = {[2] = 1 | 1 << 16, vm, [6] = WIDE(engine)};
        ASK(0x46, create);
        queue = create[5];
    } else {
        uint32_t engines[3] = {[2] = class};
        uint32_t set_vm[14] = {[10] = 9, [12] = vm};
        uint32_t set_engines[14] = {WIDE(set_vm), [9] = sizeof engines, 10, [12] = WIDE(engines)};
        uint32_t create[4] = {0, 1, WIDE(set_engines)};
        ASK(0x6d, create);
        queue = create[0];
    }
}

static void open_gpu(int number) {
    char path[32], name[8] = "";
    snprintf(path, sizeof path, "/dev/dri/renderD%d", 128 + number);
    int first = open(path, O_RDWR);
    fd = dup(first);
    close(first);
    uint32_t version[16] = {[4] = WIDE(sizeof name), WIDE(name)}, create[8] = {0};
    ASK(0x00, version);
    is_xe = !strcmp(name, "xe");
    is_xe ? ASK(0x43, create) : ASK(0x7a, create);
    vm = create[3];
    count = 0;
    make_queue(0);
    make_buffer(BATCHES, BATCH_PAGES);
}

static int execute(uint32_t target, uint32_t offset) {
    if (is_xe) {
        uint32_t exec[14] = {[2] = target, [6] = WIDE(BATCHES + offset), 1};
        return TRY(0x49, exec);
    }
    enum { PINNED = 1 << 4, BATCH_FIRST = 1 << 18 };
    uint32_t objects[16][14];
    for (int i = 0; i < count; i++)
        memcpy(objects[i], (uint32_t[14]){buffers[i].handle, [6] = WIDE(buffers[i].address), PINNED}, sizeof objects[i]);
    uint32_t exec[16] = {WIDE(objects), count, offset, [10] = BATCH_FIRST, [12] = target};
    return TRY(0x69, exec);
}

static int submit_to(uint32_t target) {
    uint32_t offset = submitted++ * 8 % (BATCH_PAGES * PAGE);
    buffers[0].memory[offset / 4] = BATCH_END;
    return execute(target, offset);
}

static void begin_frame(uint64_t number) {
    uint64_t identifier[] = {0xffeeddccbbaa9988, 0x7766554433221100, 0xffeeddccbbaa9988, 0x7766554433221100, 3 | 16ull << 32, number};
    memcpy(buffers[count - 1].memory, identifier, sizeof identifier);
}

static void draw(uint32_t vertices) {
    uint32_t batch[] = {0x7a000004, 1 << 14 | 1 << 20, WIDE(buffers[count - 1].address + 256), 0, 0, 0x7b000005, 0, vertices, 0, 1, 0, 0, BATCH_END};
    memcpy(buffers[0].memory, batch, sizeof batch);
    if (execute(queue, 0))
        exit(99);
}

static void *submit(void *times) {
    for (uintptr_t i = 0; i < (uintptr_t)times; i++)
        if (submit_to(queue))
            exit(99);
    return NULL;
}

static void run_threads(int number) {
    pthread_t threads[number];
    for (int i = 0; i < number; i++)
        pthread_create(&threads[i], NULL, submit, (void *)25);
    for (int i = 0; i < number; i++)
        pthread_join(threads[i], NULL);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        const char *step = argv[i];
        uint64_t first = i + 1 < argc ? strtoull(argv[i + 1], NULL, 0) : 0;
        uint64_t second = i + 2 < argc ? strtoull(argv[i + 2], NULL, 0) : 0;
        if (!strcmp(step, "open")) open_gpu(first);
        if (!strcmp(step, "queue")) make_queue(first);
        if (!strcmp(step, "buffer")) make_buffer(first, second);
        if (!strcmp(step, "user")) make_user_buffer(first, second);
        if (!strcmp(step, "store")) buffers[count - 1].memory[first / 4] = second;
        if (!strcmp(step, "hide")) mprotect(buffers[count - 1].memory, buffers[count - 1].size, PROT_NONE);
        if (!strcmp(step, "free")) free_buffer();
        if (!strcmp(step, "submit")) submit((void *)first);
        if (!strcmp(step, "frame")) begin_frame(first);
        if (!strcmp(step, "draw")) draw(first);
        if (!strcmp(step, "refused") && !submit_to(1000)) return 99;
        if (!strcmp(step, "threads")) run_threads(first);
        if (!strcmp(step, "fork") && fork()) wait(NULL);
        if (!strcmp(step, "wait")) puts("waiting"), fflush(stdout), pause();
        if (!strcmp(step, "crash")) signal(SIGSEGV, SIG_DFL), raise(SIGSEGV);
    }
    return 0;
}
