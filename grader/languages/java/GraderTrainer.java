import java.io.*;
import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

/** Does what submissions and the driver often do, so that those classes go into the archive. */
final class GraderTrainer {
    static List<Integer> sorted(List<Integer> numbers) {
        return numbers.stream().sorted((a, b) -> b - a).map(n -> n + 1).filter(n -> n > 0).collect(Collectors.toList());
    }

    public static void main(String[] args) throws Exception {
        new Scanner(System.in).hasNext();
        Scanner in = new Scanner("1 2 2.5 word\n3 4\n");
        List<Integer> numbers = new LinkedList<>(Arrays.asList(in.nextInt(), (int) in.nextLong()));
        String text = in.nextDouble() + in.next() + in.nextLine() + numbers.size() + ' ';
        int[] row = Arrays.stream(in.nextLine().trim().split("\\s+")).mapToInt(Integer::parseInt).toArray();
        new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in))).nextToken();
        Map<Integer, List<Integer>> lists = new TreeMap<>(Comparator.comparingInt(n -> -n));
        lists.computeIfAbsent(1, n -> new ArrayList<>(new PriorityQueue<>(new TreeSet<>(numbers))));
        java.lang.reflect.Method method = GraderTrainer.class.getDeclaredMethod("sorted", List.class);
        method.getGenericParameterTypes();
        for (int i = 0; i < 20; i++) method.invoke(null, new Stack<Integer>());
        Runtime.getRuntime().addShutdownHook(new Thread());
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, "UTF-8")));
        out.printf("%s %d %.2f%n", text, IntStream.range(0, row.length).sum(), 0.5);
        out.println(lists + " " + sorted(numbers) + BigInteger.TEN.pow(30));
        out.println(Arrays.stream(row).boxed().map(String::valueOf).collect(Collectors.joining(" ")));
        out.flush();
        System.exit(0);
    }
}
