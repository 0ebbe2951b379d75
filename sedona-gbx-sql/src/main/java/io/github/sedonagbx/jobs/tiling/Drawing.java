package io.github.sedonagbx.jobs.tiling;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.jobs.archive.SegmentStore;
import io.github.sedonagbx.pmtiles.Section;
import io.github.sedonagbx.tiling.Router;
import io.github.sedonagbx.tiling.UnitRenderer;
import io.github.sedonagbx.tiling.WorkPlan;
import io.github.sedonagbx.tiling.ZoomTally;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Shuffles packed features to the units of a plan, and draws those into segments. */
final class Drawing implements AutoCloseable {
  private static final int TASKS_FOR_A_HEAP = 100;

  /** The tiles that tasks drew. */
  @DefaultSerializer(JavaSerializer.class) // Kryo cannot take a record apart.
  record Result(List<Section> sections, ZoomTally tally) implements Serializable {}

  @DefaultSerializer(JavaSerializer.class)
  private record Parcel(int unit, byte[] features) implements Serializable {}

  @DefaultSerializer(JavaSerializer.class)
  private record DrawnUnit(int unit, int cuts, Result result) implements Serializable {}

  @DefaultSerializer(JavaSerializer.class)
  private record SharedPlan(WorkPlan plan) implements Serializable {}

  private final WorkPlan plan;
  private final Broadcast<SharedPlan> sharedPlan;
  private final Progress progress;
  private final List<JavaRDD<?>> cached = new ArrayList<>();

  Drawing(JavaSparkContext spark, WorkPlan plan, Progress progress) {
    this.plan = plan;
    this.sharedPlan = spark.broadcast(new SharedPlan(plan));
    this.progress = progress;
  }

  Result draw(JavaRDD<byte[]> blocks, SegmentStore store) {
    JavaRDD<Parcel> parcels = sort(blocks);
    Map<Integer, Integer> cuts = new HashMap<>();
    JavaRDD<DrawnUnit> units = drawUnits(parcels, Map.of(), store, cuts);
    while (true) {
      Map<Integer, Integer> again = plan.toRedraw(cuts);
      if (again.isEmpty()) {
        return total(units);
      }
      units =
          units
              .filter(drawn -> !again.containsKey(drawn.unit))
              .union(
                  drawUnits(
                      parcels.filter(parcel -> again.containsKey(parcel.unit)),
                      again,
                      store,
                      cuts));
    }
  }

  private JavaRDD<Parcel> sort(JavaRDD<byte[]> blocks) {
    Broadcast<SharedPlan> shared = sharedPlan;
    long[] weights =
        plan.needsWeighing()
            ? progress
                .phase(
                    "Weighing",
                    blocks.mapPartitions(
                        some -> List.of(weigh(some, shared.value().plan())).iterator()))
                .reduce(Router::addWeights)
            : Router.noWeights(plan);
    int[] lastLevels = Router.lastLevels(plan, weights);
    return progress
        .phase(
            "Sorting",
            blocks.flatMapToPair(block -> parcels(block, shared.value().plan(), lastLevels)))
        .partitionBy(new HashPartitioner(plan.taskCount()))
        .values();
  }

  private static long[] weigh(Iterator<byte[]> blocks, WorkPlan plan) {
    long[] weights = Router.noWeights(plan);
    blocks.forEachRemaining(block -> new Router(plan, block).weigh(weights));
    return weights;
  }

  private static Iterator<Tuple2<Integer, Parcel>> parcels(
      byte[] block, WorkPlan plan, int[] lastLevels) {
    return Lazy.map(
        new Router(plan, block).route(lastLevels).entrySet().iterator(),
        entry ->
            new Tuple2<>(
                plan.taskOf(entry.getKey()), new Parcel(entry.getKey(), entry.getValue())));
  }

  /** Draws at once, and notes in {@code cuts} what each unit needed. */
  private JavaRDD<DrawnUnit> drawUnits(
      JavaRDD<Parcel> parcels,
      Map<Integer, Integer> leastCuts,
      SegmentStore store,
      Map<Integer, Integer> cuts) {
    Broadcast<SharedPlan> shared = sharedPlan;
    JavaRDD<DrawnUnit> units =
        parcels
            .mapPartitions(some -> render(some, shared.value().plan(), leastCuts, store))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    cached.add(units);
    cuts.putAll(
        progress
            .phase("Drawing", units.mapToPair(drawn -> new Tuple2<>(drawn.unit, drawn.cuts)))
            .collectAsMap());
    return units;
  }

  private static Iterator<DrawnUnit> render(
      Iterator<Parcel> parcels, WorkPlan plan, Map<Integer, Integer> leastCuts, SegmentStore store)
      throws IOException {
    TreeMap<Integer, List<byte[]>> byUnit = new TreeMap<>();
    Map<Integer, Long> sizes = new HashMap<>();
    parcels.forEachRemaining(
        parcel -> {
          plan.checkGathered(
              parcel.unit, sizes.merge(parcel.unit, (long) parcel.features.length, Long::sum));
          byUnit.computeIfAbsent(parcel.unit, unit -> new ArrayList<>()).add(parcel.features);
        });
    List<DrawnUnit> drawn = new ArrayList<>();
    if (!byUnit.isEmpty()) {
      store.write(
          out -> {
            for (int unit : List.copyOf(byUnit.keySet())) {
              ZoomTally tally = new ZoomTally();
              int cuts =
                  new UnitRenderer(plan, unit, out, tally)
                      .render(requireNonNull(byUnit.remove(unit)), leastCuts.getOrDefault(unit, 0));
              drawn.add(new DrawnUnit(unit, cuts, new Result(out.takeSections(), tally)));
            }
          });
    }
    return drawn.iterator();
  }

  /** Each feature that several units may have drawn goes to one heap, where it is counted once. */
  private Result total(JavaRDD<DrawnUnit> units) {
    int heaps = 1 + plan.taskCount() / TASKS_FOR_A_HEAP;
    JavaRDD<Result> gathered =
        heaps == 1
            ? units.coalesce(1).map(DrawnUnit::result)
            : units
                .flatMapToPair(drawn -> deal(drawn, heaps))
                .partitionBy(new HashPartitioner(heaps))
                .values();
    return join(
        gathered.mapPartitions(heap -> List.of(join(heap)).iterator()).collect().iterator());
  }

  private static Iterator<Tuple2<Integer, Result>> deal(DrawnUnit drawn, int heaps) {
    List<Tuple2<Integer, Result>> parts = new ArrayList<>();
    drawn
        .result
        .tally
        .deal(heaps)
        .forEach((heap, part) -> parts.add(new Tuple2<>(heap, new Result(List.of(), part))));
    parts.add(new Tuple2<>(drawn.unit, drawn.result));
    return parts.iterator();
  }

  private static Result join(Iterator<Result> parts) {
    Result all = new Result(new ArrayList<>(), new ZoomTally());
    parts.forEachRemaining(
        part -> {
          all.sections.addAll(part.sections);
          all.tally.merge(part.tally);
        });
    all.tally.settle();
    return all;
  }

  @Override
  public void close() {
    cached.forEach(units -> units.unpersist(false));
  }
}
