package dev.typedmx.ffi;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.TestScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ContainersTest {
  private final TestScope mx = new TestScope();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void aListShapeOrMapIsFoundInTheFormInWhichItWasPut() {
    for (Object item : List.of(List.of(1, List.of(0.5f)), Shape.of(2, 3), Map.of(1, true))) {
      assertThat(Adt.of(mx, "other", item).indexOf(item)).isEqualTo(1);
      assertThat(MXMap.of(mx, Map.of(item, "found")).get(item)).isEqualTo("found");
      assertThat(MXMap.of(mx, Map.of("key", item)).containsValue(item)).isTrue();
    }
    assertThrows(
        IllegalArgumentException.class,
        () -> MXMap.of(mx, Map.of(List.of(1), "list", Shape.of(1), "shape")));
  }

  @Test
  void slicesFollowPython() {
    Adt list = Adt.of(mx, 0, 1, 2, 3, 4);

    assertThat(list.slice(null, null, -1).toString()).isEqualTo("[4, 3, 2, 1, 0]");
    assertThat(list.slice(-100, 100, 2).toString()).isEqualTo("[0, 2, 4]");
    assertThat(list.slice(100, -100, -3).toString()).isEqualTo("[4, 1]");
    assertThat(list.slice(3, -1, -1)).isEmpty();
    assertThrows(IllegalArgumentException.class, () -> list.slice(null, null, 0));
  }

  @Test
  void aTagIsKept() {
    Adt tagged = (Adt) call("container._ADT", 7, 1.5, "a");

    assertThat(tagged.tag()).isEqualTo(7);
    assertThat(tagged).containsExactly(1.5, "a").inOrder();
    assertThat(Adt.of(mx).tag()).isEqualTo(0);
  }

  @Test
  void aSearchFindsWhatTheSameValueWasStoredAs() {
    MXString key = MXString.of(mx, "k");
    MXMap map = MXMap.of(mx, Map.of(1, "one", 0.1f, 2, key, true));

    assertThat(map.get(1)).isEqualTo("one");
    assertThat(map.get(call("_Integer", 1))).isEqualTo("one");
    assertThat(map.get(0.1f)).isEqualTo(2L);
    assertThat(map.get("k")).isEqualTo(1L);
    assertThat(map.containsKey(key)).isTrue();
    assertThat(map.get(null)).isNull();
    assertThat(map.get(new Object())).isNull();
    assertThat(Adt.of(mx, 1, "k").containsAll(List.of(1, key))).isTrue();
  }

  @Test
  void keysThatTheLibraryTellsApartByIdentityCountOnce() {
    assertThat((MXMap) call("_Map", 1, "a", 1, "a")).containsExactly(1L, "a");
    assertThrows(IllegalArgumentException.class, () -> MXMap.of(mx, Map.of(1, "a", 1L, "b")));
    assertThrows(IllegalArgumentException.class, () -> MXMap.of(mx, Map.of(mx.floats(1), "a")));
    assertThrows(
        IllegalArgumentException.class, () -> MXMap.of(mx, Collections.singletonMap(null, 1)));
  }

  @Test
  void containersCannotBeChanged() {
    Adt list = Adt.of(mx, 1);
    MXMap map = MXMap.of(mx, Map.of("a", 1));

    for (Executable change :
        List.<Executable>of(
            () -> list.add(2),
            () -> list.set(0, 2),
            list::clear,
            () -> list.removeIf(item -> true),
            () -> list.subList(0, 1).clear(),
            () -> map.put("b", 2),
            () -> map.remove("a"),
            () -> map.keySet().clear(),
            () -> map.entrySet().iterator().next().setValue(2))) {
      assertThrows(UnsupportedOperationException.class, change);
    }
  }

  @Test
  void aStringKeepsItsNulsAndCountsInChars() {
    MXString text = MXString.of(mx, "é\0😀");

    assertThat(text.toString()).isEqualTo("é\0😀");
    assertThat(text.length()).isEqualTo(4);
    assertThat(text.charAt(1)).isEqualTo('\0');
    assertThat(text.subSequence(2, 4)).isEqualTo("😀");
    assertThat(Set.of(text)).contains(MXString.of(mx, text));
    assertThat(text).isNotEqualTo(MXString.of(mx, "é"));
    assertThrows(IndexOutOfBoundsException.class, () -> text.charAt(-1));
    assertThrows(IllegalArgumentException.class, () -> call("container._GetFFIString", text));
  }

  @Test
  void anArrayIsSharedWithItsContainer() {
    NDArray x = mx.array(new float[1 << 20]);
    NDArray held = (NDArray) MXMap.of(mx, Map.of("x", x)).get("x");

    for (int i = 1; i <= 6; i++) {
      NDArray written = i % 2 == 0 ? x : held;
      mx.invoke("_plus_scalar", List.of(written), Map.of("scalar", "1"), List.of(written));
      NDArray other = written == x ? held : x;
      assertThat(other.toFloatArray()[(1 << 20) - 1]).isEqualTo((float) i);
    }
  }

  @Test
  void nestingIsLimited() {
    Adt deep = Adt.of(mx, 1);
    Object plain = List.of(1);
    for (int i = 1; i < 100; i++) {
      deep = Adt.of(mx, deep).slice(null, null, 1);
      plain = List.of(plain);
    }
    Adt deepest = deep;
    List<Object> endless = new ArrayList<>();
    endless.add(List.of(endless));

    assertThat(call("_echo", plain).toString()).isEqualTo(deepest.toString());
    assertThrows(IllegalArgumentException.class, () -> Adt.of(mx, deepest));
    assertThrows(IllegalArgumentException.class, () -> Adt.of(mx, endless));
  }

  @Test
  void anUnregisteredTypeIsAPlainObject() {
    MXObject box = (MXObject) call("_Integer", 5);

    assertThat(box.getClass()).isEqualTo(MXObject.class);
    assertThat(box.toString()).isEqualTo("MXObject(type 8, 5)");
    assertThat(call("_echo", box)).isEqualTo(box);
    assertThat(call("_Integer", 5)).isNotEqualTo(box);
  }

  @Test
  void aRegisteredTypeComesBackInItsClass() {
    final class Real extends MXObject {
      Real(MXObject plain) {
        super(plain);
      }
    }
    // Boxed reals have no key, but the library makes no keyed objects other than its containers.
    int index = ((MXObject) call("_Float", 1.0)).typeIndex();
    MXObject other = (MXObject) call("_Integer", 1);
    assertThat(
            ObjectTypes.add(
                index, plain -> new Real(plain.toString().contains("-13.0") ? other : plain)))
        .isTrue();
    long before = Scope.liveHandles();

    try (Real real = (Real) call("_Float", 2.5);
        MXObject again = real.retain(mx)) {
      assertThat(again).isInstanceOf(Real.class);
      assertThat(again).isEqualTo(real);
    }
    assertThrows(IllegalStateException.class, () -> call("_Float", -13.0));

    assertThat(Scope.liveHandles()).isEqualTo(before);
    assertThat(ObjectTypes.add(index, plain -> plain)).isFalse();
  }

  @Test
  void aKeyMustBeKnownAndFree() {
    assertThat(
            assertThrows(
                IllegalArgumentException.class,
                () -> ObjectTypes.register("No.Such", plain -> plain)))
        .hasMessageThat()
        .contains("No.Such");
    assertThrows(
        IllegalArgumentException.class, () -> ObjectTypes.register("MXNet.ADT", plain -> plain));

    assertThat(Adt.of(mx).typeIndex()).isEqualTo(ObjectTypes.indexOf("MXNet.ADT"));
  }

  private Object call(String name, Object... arguments) {
    return PackedFunction.get(name).call(mx, arguments);
  }
}
