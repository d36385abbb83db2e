package dev.typedmx.internal.repair;

import static dev.typedmx.internal.repair.Binary.call;
import static dev.typedmx.internal.repair.Binary.elements;
import static dev.typedmx.internal.repair.Binary.read;

import java.util.HashSet;
import java.util.Set;

/** Tells the engine variables of workspaces and random generators from those of arrays. */
final class Resources {
  // The list, behind a mutex, of each thread's resource manager. None is ever freed.
  private static final String STORE =
      "_ZZN4dmlc16ThreadLocalStoreIN5mxnet8resource19ResourceManagerImplEE9SingletonEvE4inst";
  private static final long STORE_MANAGERS = 0x28;
  private static final long MANAGER_GENERATOR = 0x40;
  private static final long MANAGER_WORKSPACES = 0x48;
  private static final long MANAGER_PARALLEL_GENERATORS = 0x50;
  private static final long GENERATOR_RESOURCE = 0x10;
  private static final long PARALLEL_GENERATORS_RESOURCES = 0x20;
  private static final int RESOURCE_BYTES = 0x20;
  private static final long RESOURCE_VARIABLE = 0x08;

  private final long workspacesResources;
  private final long store;
  private final long lock;
  private final long unlock;
  private final Set<Long> variables = new HashSet<>();
  private int managersSeen;

  Resources(Binary binary, long workspacesResources) {
    this.workspacesResources = workspacesResources;
    store = binary.symbol(STORE);
    lock = binary.symbol("pthread_mutex_lock");
    unlock = binary.symbol("pthread_mutex_unlock");
  }

  /** The variables of all that exist now. One thread at a time may call this and use them. */
  Set<Long> variables() {
    long[] added;
    call(lock, store);
    try {
      added =
          elements(store + STORE_MANAGERS, Long.BYTES)
              .skip(managersSeen)
              .map(Binary::read)
              .toArray();
    } finally {
      call(unlock, store);
    }
    for (long manager : added) {
      add(read(manager + MANAGER_GENERATOR) + GENERATOR_RESOURCE);
      addAll(read(manager + MANAGER_WORKSPACES) + workspacesResources);
      addAll(read(manager + MANAGER_PARALLEL_GENERATORS) + PARALLEL_GENERATORS_RESOURCES);
      managersSeen++;
    }
    return variables;
  }

  private void addAll(long resources) {
    elements(resources, RESOURCE_BYTES).forEach(this::add);
  }

  private void add(long resource) {
    variables.add(read(resource + RESOURCE_VARIABLE));
  }
}
