package dev.typedmx.internal.load;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The symbols that a shared library for this CPU imports. Comments name the ELF fields read. */
final class ElfFile {
  private static final int MAGIC = 0x464c457f;
  private static final int HEADER_BYTES = 64;
  private static final int SEGMENT_BYTES = 56;
  private static final int SECTION_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int DYNAMIC_BYTES = 16;
  private static final int DT_FINI_ARRAYSZ = 28;
  private static final int SHT_DYNAMIC = 6;
  private static final int SHT_DYNSYM = 11;
  private static final int MAX_TABLE_BYTES = 64 << 20;
  // Longer names are read only this far, which tells them from any that is asked for.
  private static final int NAME_BYTES = 32;
  private static final Map<Integer, String> CPUS =
      Map.of(
          3, "x86", 21, "ppc64le", 22, "s390x", 40, "arm", 62, "x86_64", 183, "aarch64", 243,
          "riscv64");

  /** Where a symbol's {@code st_name} is in the file, and its value. */
  private record Import(long position, int name) {}

  private final Path path;
  private final Map<String, Import> imports = new HashMap<>();

  // Where the defined symbols' names are. They are read on demand, since libmxnet has 56,000.
  private long[] exports = {};

  // Where the size of the list of finalizers is, or 0.
  private long finalizersSize;

  private ElfFile(Path path) {
    this.path = path;
  }

  /** Reads a library, and fails if it is not one, is for another CPU, or is cut short. */
  static ElfFile read(Path path) throws IOException {
    ElfFile elf = new ElfFile(path);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      ByteBuffer header = elf.header(file);
      elf.checkSegments(file, header);
      elf.readSections(file, header);
    }
    return elf;
  }

  /** False only if the file lists its imports and this is not among them. */
  boolean mayImport(String symbol) {
    return imports.isEmpty() || imports.containsKey(symbol);
  }

  /** Whether the file itself defines this symbol for others. */
  boolean exports(String symbol) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      for (long position : exports) {
        if (name(file, position).equals(symbol)) {
          return true;
        }
      }
      return false;
    }
  }

  /** If the file imports both symbols, makes its calls to one go to the other. */
  void redirectImport(String from, String to, FileChannel file) throws IOException {
    Import source = imports.get(from);
    Import target = imports.get(to);
    if (source != null && target != null) {
      ByteBuffer name = ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putInt(0, target.name);
      file.write(name, source.position);
    }
  }

  /** Empties the list of functions that the system's loader calls at exit. */
  void dropFinalizers(FileChannel file) throws IOException {
    if (finalizersSize != 0) {
      file.write(ByteBuffer.allocate(Long.BYTES), finalizersSize);
    }
  }

  private ByteBuffer header(RandomAccessFile file) throws IOException {
    if (file.length() < HEADER_BYTES || bytes(file, 0, 4).getInt() != MAGIC) {
      throw new IOException(path + " is not a Linux shared library");
    }
    ByteBuffer header = bytes(file, 0, HEADER_BYTES);
    header.order(header.get(5) == 2 ? BIG_ENDIAN : LITTLE_ENDIAN); // EI_DATA
    int machine = header.getChar(18); // e_machine
    String cpu = CPUS.getOrDefault(machine, "ELF machine " + machine);
    if (!cpu.equals(Host.cpu())) {
      throw new IOException(path + " is built for " + cpu + ", but this JVM runs on " + Host.cpu());
    }
    return header;
  }

  // The system's loader maps a cut file without complaint, and the process dies of SIGBUS.
  private void checkSegments(RandomAccessFile file, ByteBuffer header) throws IOException {
    int size = header.getChar(56) * SEGMENT_BYTES; // e_phnum
    ByteBuffer segments = bytes(file, header.getLong(32), size); // e_phoff
    for (int at = 0; at < size; at += SEGMENT_BYTES) {
      checkRange(file, segments.getLong(at + 8), segments.getLong(at + 32)); // p_offset, p_filesz
    }
  }

  private void readSections(RandomAccessFile file, ByteBuffer header) throws IOException {
    long sections = header.getLong(40); // e_shoff
    for (long i = 0; i < header.getChar(60); i++) { // e_shnum
      ByteBuffer section = bytes(file, sections + i * SECTION_BYTES, SECTION_BYTES);
      if (section.getInt(4) == SHT_DYNSYM) { // sh_type
        long link = section.getInt(40); // sh_link
        long names = bytes(file, sections + link * SECTION_BYTES, SECTION_BYTES).getLong(24);
        readSymbols(file, section.getLong(24), section.getLong(32), names); // sh_offset, sh_size
      } else if (section.getInt(4) == SHT_DYNAMIC) {
        findFinalizers(file, section.getLong(24), section.getLong(32));
      }
    }
  }

  private void findFinalizers(RandomAccessFile file, long start, long size) throws IOException {
    ByteBuffer entries = bytes(file, start, size);
    for (int at = 0; at + DYNAMIC_BYTES <= size; at += DYNAMIC_BYTES) {
      if (entries.getLong(at) == DT_FINI_ARRAYSZ) { // d_tag
        finalizersSize = start + at + 8; // d_val
      }
    }
  }

  private void readSymbols(RandomAccessFile file, long start, long size, long names)
      throws IOException {
    ByteBuffer symbols = bytes(file, start, size);
    long[] defined = new long[(int) size / SYMBOL_BYTES];
    int count = 0;
    for (int at = SYMBOL_BYTES; at + SYMBOL_BYTES <= size; at += SYMBOL_BYTES) {
      int name = symbols.getInt(at);
      if (symbols.getShort(at + 6) == 0) { // st_shndx is SHN_UNDEF
        imports.put(name(file, names + name), new Import(start + at, name));
      } else {
        defined[count++] = names + name;
      }
    }
    exports = Arrays.copyOf(defined, count);
  }

  private String name(RandomAccessFile file, long position) throws IOException {
    ByteBuffer text = bytes(file, position, NAME_BYTES);
    StringBuilder symbol = new StringBuilder();
    for (int i = 0; i < NAME_BYTES && text.get(i) != 0; i++) {
      symbol.append((char) text.get(i));
    }
    return symbol.toString();
  }

  private ByteBuffer bytes(RandomAccessFile file, long start, long size) throws IOException {
    checkRange(file, start, size);
    if (size > MAX_TABLE_BYTES) {
      throw new IOException(path + " is damaged: it claims a table of " + size + " bytes");
    }
    byte[] bytes = new byte[(int) size];
    file.seek(start);
    file.readFully(bytes);
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  private void checkRange(RandomAccessFile file, long start, long size) throws IOException {
    if (start < 0 || size < 0 || size > file.length() - start) {
      throw new IOException(path + " is cut short or damaged");
    }
  }
}
