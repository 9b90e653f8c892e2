import java.io.*;
import java.math.*;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import java.util.stream.*;
import java.util.zip.*;

/** Runs javac and packs its classes into one jar, so that a build starts one JVM and not two. */
public class SeedjudgePack {
    /** Takes the jar, its main class, its class path, and then the arguments for javac. */
    public static void main(String[] arguments) throws IOException {
        Path classes = Files.createDirectories(Paths.get(arguments[0] + ".d"));
        if (Boolean.getBoolean("rehearse")) rehearse();
        int status = com.sun.tools.javac.Main.compile(Arrays.copyOfRange(arguments, 3, arguments.length));
        if (status != 0) System.exit(status);
        if (!Files.exists(classes.resolve(arguments[1].replace('.', '/') + ".class"))) {
            System.err.println("error: there is no method `public static void main(String[] args)`");
            System.exit(1);
        }
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Main-Class", arguments[1]);
        if (!arguments[2].isEmpty()) manifest.getMainAttributes().putValue("Class-Path", arguments[2]);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        manifest.write(text);
        try (ZipOutputStream jar = new ZipOutputStream(new FileOutputStream(arguments[0]));
                Stream<Path> paths = Files.walk(classes)) {
            add(jar, JarFile.MANIFEST_NAME, text.toByteArray());
            for (Path path : paths.filter(Files::isRegularFile).sorted().toArray(Path[]::new)) {
                add(jar, classes.relativize(path).toString(), Files.readAllBytes(path));
            }
        }
    }

    /** Uncompressed for a quick start, and with a fixed date, so that equal classes make equal jars. */
    static void add(ZipOutputStream jar, String name, byte[] bytes) throws IOException {
        CRC32 sum = new CRC32();
        sum.update(bytes);
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(bytes.length);
        entry.setCrc(sum.getValue());
        entry.setTime(1_000_000_000_000L);
        jar.putNextEntry(entry);
        jar.write(bytes);
    }

    /** Loads the classes that exercises mostly use, so that they go into the class data archive. */
    static void rehearse() throws IOException {
        Scanner scanner = new Scanner(new ByteArrayInputStream("1 2 2.5 a b\nc".getBytes()));
        long sum = scanner.nextInt() + scanner.nextLong() + Math.round(scanner.nextDouble());
        StreamTokenizer tokens = new StreamTokenizer(new BufferedReader(new StringReader(scanner.next())));
        List<Integer> numbers = new ArrayList<>(Arrays.asList(tokens.nextToken(), new Random(sum).nextInt(9)));
        numbers.sort(Comparator.comparing((Integer it) -> -it).thenComparing((a, b) -> a - b));
        int[] array = Arrays.stream(scanner.nextLine().split("\\s+")).mapToInt(String::length).toArray();
        Arrays.sort(array);
        Object[] others = {
            new TreeMap<>(Collections.singletonMap(1, 2)), new PriorityQueue<>(numbers), new LinkedList<>(numbers),
            new ArrayDeque<>(numbers), new TreeSet<>(numbers), new Stack<>(), new BitSet(),
            new StringTokenizer("a").nextToken(), new BigInteger("9").pow(30), new BigDecimal("1.5"),
            numbers.stream().map(String::valueOf).collect(Collectors.joining(" ")), IntStream.range(0, 3).sum(),
        };
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(new ByteArrayOutputStream())));
        out.printf("%d %5s %.2f%n", sum, Arrays.toString(others), 0.5);
    }
}
