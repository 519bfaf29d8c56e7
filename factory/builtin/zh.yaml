# The built-in Chinese catalog. Ids, cut-outs and the English names that models draw and verify come from en.yaml.
extends: en
language: zh
traits:
  - id: commute
    question: "{name}平时怎么去上班？"
    wordings: ["{name}每天上班用什么交通方式？"]
    recommendation_question: "哪件礼物在{name}上班路上最有用？"
    words: [通勤]
    rival_words: [开车上班, 我的车, 公交车, 地铁]
    values:
      - {id: bicycle, label: 骑自行车, fact: 我平时骑自行车上班, words: [自行车, 单车, 骑行, 脚踏车], thing: {local: 一辆自行车},
         recommendations: [骑行头盔和打气筒]}
      - {id: moped, label: 骑小摩托, fact: 我平时骑小摩托上班, words: [摩托, 踏板车, 电动车], thing: {local: 一辆踏板摩托},
         recommendations: [一罐踏板车机油]}
      - {id: skateboard, label: 踩滑板, fact: 我平时踩滑板上班, words: [滑板], thing: {local: 一块滑板}, recommendations: [滑手用的新板面]}
      - {id: roller-skates, label: 穿轮滑鞋, fact: 我平时穿轮滑鞋上班, words: [轮滑, 旱冰, 溜冰], thing: {local: 一只轮滑鞋},
         recommendations: [旱冰鞋的备用鞋带]}
      - {id: tram, label: 坐有轨电车, fact: 我平时坐有轨电车上班, words: [电车], thing: {local: 一辆有轨电车}, recommendations: [一张电车线路月票]}

  - id: weekend-vehicle
    question: "{name}出去兜风时用什么交通工具？"
    wordings: ["{name}休息日喜欢驾驶什么？"]
    recommendation_question: "哪件礼物适合{name}兜风用的交通工具？"
    values:
      - {id: sailboat, label: 帆船, fact: 我出去兜风时驾驶帆船, words: [帆船, 游艇, 扬帆], thing: {local: 一艘帆船},
         recommendations: [游艇码头的泊位], gift: {local: 一只船锚}}
      - {id: tractor, label: 拖拉机, fact: 我出去兜风时驾驶拖拉机, words: [拖拉机], thing: {local: 一台拖拉机}, recommendations: [下地耕田的铁犁],
         gift: {local: 一束稻穗}}
      - {id: racing-car, label: 赛车, fact: 我出去兜风时驾驶赛车, words: [赛车, 赛道], thing: {local: 一辆赛车},
         recommendations: [专业赛道十圈体验], gift: {local: 一面方格旗}}
      - {id: aeroplane, label: 小飞机, fact: 我出去兜风时驾驶小飞机, words: [飞机, 驾驶舱], thing: {local: 一架小飞机},
         recommendations: [通航机场的机库位], gift: {local: 一顶降落伞}}
      - {id: sledge, label: 雪橇, fact: 我出去兜风时驾驶雪橇, words: [雪橇, 爬犁], thing: {local: 一架雪橇}, recommendations: [雪坡乐园的通票],
         gift: {local: 一片雪花}}

  - id: destination
    question: "{name}最喜欢去哪里度假？"
    wordings: ["{name}一去再去的度假地是哪里？"]
    recommendation_question: "哪件礼物适合{name}最喜欢的度假地？"
    values:
      - {id: new-york, label: 纽约, fact: 我最喜欢的度假地是纽约, words: [纽约, 曼哈顿, 自由女神], thing: {local: 自由女神像},
         recommendations: [曼哈顿街道地图], gift: {local: 一辆黄色出租车}}
      - {id: japan, label: 日本, fact: 我最喜欢的度假地是日本, words: [日本, 东京, 富士山], thing: {local: 富士山},
         recommendations: [东京和京都的指南], gift: {local: 一件和服}}
      - {id: sahara, label: 撒哈拉, fact: 我最喜欢的度假地是撒哈拉, words: [撒哈拉, 骆驼], thing: {local: 一头骆驼},
         recommendations: [穿越沙丘的徒步游], gift: {local: 一片沙漠}}
      - {id: australia, label: 澳大利亚, fact: 我最喜欢的度假地是澳大利亚, words: [澳大利亚, 澳洲, 袋鼠, 悉尼], thing: {local: 一只袋鼠},
         recommendations: [澳洲内陆观光游], gift: {local: 一支回旋镖}}
      - {id: antarctica, label: 南极, fact: 我最喜欢的度假地是南极, words: [南极, 企鹅], thing: {local: 一只企鹅},
         recommendations: [极地冰原的航行], gift: {local: 一块冰}}

  - id: sights
    question: "{name}旅行时专门去看什么？"
    wordings: ["{name}每到一地先去看什么？"]
    recommendation_question: "哪种出游适合{name}爱看的景点？"
    words: [观光]
    values:
      - {id: castles, label: 城堡, fact: 我旅行时专门去看城堡, words: [城堡, 古堡, 要塞], thing: {local: 一座城堡},
         recommendations: [参观中世纪要塞]}
      - {id: funfairs, label: 游乐场, fact: 我旅行时专门去看游乐场, words: [游乐场, 游乐园, 摩天轮], thing: {local: 一座摩天轮},
         recommendations: [畅玩一天过山车]}
      - {id: volcanoes, label: 火山, fact: 我旅行时专门去看火山, words: [火山, 熔岩, 富士山], thing: {local: 一座火山},
         recommendations: [徒步去看熔岩口]}
      - {id: stadiums, label: 体育场, fact: 我旅行时专门去看体育场, words: [体育场, 竞技场], thing: {local: 一座体育场},
         recommendations: [到大球场看比赛]}
      - {id: fountains, label: 喷泉, fact: 我旅行时专门去看喷泉, words: [喷泉], thing: {local: 一座喷泉}, recommendations: [看音乐水柱表演]}

  - id: lodging
    question: "{name}旅行时住在哪里？"
    wordings: ["{name}出游时订哪种住处？"]
    recommendation_question: "哪件礼物适合{name}出游时订的住处？"
    words: [住宿]
    values:
      - {id: hostels, label: 青年旅舍, fact: 我旅行时住青年旅舍, words: [青年旅舍, 青旅], recommendations: [多人间储物柜的挂锁]}
      - {id: resorts, label: 豪华度假村, fact: 我旅行时住豪华度假村, words: [度假村, 五星级], recommendations: [五星酒店的水疗套餐]}
      - {id: cabins, label: 小木屋, fact: 我旅行时住小木屋, words: [木屋], recommendations: [林间壁炉用的引火柴]}
      - {id: houseboats, label: 船屋, fact: 我旅行时住船屋, words: [船屋, 驳船], recommendations: [运河与泊位的地图]}
      - {id: monasteries, label: 寺院, fact: 我旅行时住寺院, words: [寺院, 寺庙], recommendations: [和僧人一起的静修]}

  - id: trip-transport
    question: "{name}出游时最喜欢什么交通方式？"
    wordings: ["{name}度假时会选哪种交通方式？"]
    recommendation_question: "哪件礼物适合{name}出游时的交通方式？"
    values:
      - {id: helicopter, label: 坐直升机, fact: 我出游时喜欢坐直升机, words: [直升机, 停机坪], sound: {local: 直升机的声音},
         picture: {local: 一架直升机}, recommendations: [从停机坪起飞的观光], gift: {local: 一顶降落伞}}
      - {id: ship, label: 坐轮船, fact: 我出游时喜欢坐轮船, words: [轮船, 渡轮, 邮轮, 汽笛], sound: {local: 轮船的汽笛声}, picture: {local: 一艘客轮},
         recommendations: [远洋邮轮上的舱位], gift: {local: 一个救生圈}}
      - {id: horse, label: 骑马, fact: 我出游时喜欢骑马, words: [骑马, 马蹄, 马鞍, 马背], sound: {local: 马蹄声}, picture: {local: 一匹马},
         recommendations: [一副皮鞍和长筒靴], gift: {local: 一根胡萝卜}}
      - {id: motorbike, label: 骑摩托车, fact: 我出游时喜欢骑摩托车, words: [摩托, 机车], sound: {local: 摩托车的引擎声},
         picture: {local: 一辆摩托车}, recommendations: [机车夹克和全盔], gift: {local: 一台加油机}}

  - id: sport
    question: "{name}每周做什么运动？"
    wordings: ["{name}每周固定的运动是什么？"]
    recommendation_question: "哪件礼物适合{name}每周的运动？"
    words: [体育运动]
    values:
      - {id: tennis, label: 网球, fact: 我每周的运动是网球, words: [网球, 球拍], thing: {local: 一把网球拍}, recommendations: [一套新的球拍线]}
      - {id: soccer, label: 足球, fact: 我每周的运动是足球, words: [足球, 踢球], thing: {local: 一个足球}, recommendations: [钉鞋和护腿板]}
      - {id: boxing, label: 拳击, fact: 我每周的运动是拳击, words: [拳击, 打拳], thing: {local: 一只拳击手套}, recommendations: [沙袋和护齿]}
      - {id: bowling, label: 保龄球, fact: 我每周的运动是保龄球, words: [保龄球], thing: {local: 保龄球和球瓶}, recommendations: [十瓶球馆的月卡]}
      - {id: golf, label: 高尔夫, fact: 我每周的运动是高尔夫, words: [高尔夫, 果岭], thing: {local: 高尔夫球洞和旗杆}, recommendations: [推杆和一包球座]}

  - id: indoor-exercise
    question: "{name}在室内怎么锻炼？"
    wordings: ["{name}的室内锻炼项目是什么？"]
    recommendation_question: "哪件礼物适合{name}的室内锻炼？"
    words: [健身]
    values:
      - {id: ping-pong, label: 打乒乓球, fact: 我在室内的锻炼是打乒乓球, words: [乒乓, 球拍], sound: {local: 乒乓球对打的声音},
         recommendations: [一副胶皮拍和球台网]}
      - {id: basketball, label: 打篮球, fact: 我在室内的锻炼是打篮球, words: [篮球, 投篮, 扣篮], sound: {local: 拍篮球的声音},
         recommendations: [一套篮筐和篮板]}
      - {id: skipping, label: 跳绳, fact: 我在室内的锻炼是跳绳, words: [跳绳], sound: {local: 跳绳的声音}, recommendations: [一根带计数器的绳子]}
      - {id: treadmill, label: 用跑步机, fact: 我在室内的锻炼是用跑步机, words: [跑步机], sound: {local: 跑步机的声音},
         recommendations: [一条新的电动跑带]}

  - id: breakfast
    question: "{name}早餐通常吃什么？"
    wordings: ["{name}平时的早餐是什么？"]
    recommendation_question: "哪件礼物适合{name}平时的早餐？"
    words: [早餐, 早饭]
    values:
      - {id: croissant, label: 牛角包, fact: 我每天早餐吃牛角包, words: [牛角包, 可颂, 羊角面包], thing: {local: 一个牛角包},
         recommendations: [法式面包房的礼券]}
      - {id: pancakes, label: 松饼, fact: 我每天早餐吃松饼, words: [松饼, 薄饼], thing: {local: 一摞松饼}, recommendations: [平底烤盘和枫糖浆]}
      - {id: egg, label: 煎蛋, fact: 我每天早餐吃煎蛋, words: [煎蛋, 鸡蛋, 蛋黄, 荷包蛋], thing: {local: 平底锅里的煎蛋},
         recommendations: [养鸡场的每周配送]}
      - {id: bagel, label: 贝果, fact: 我每天早餐吃贝果, words: [贝果], thing: {local: 一个贝果}, recommendations: [奶油奶酪和熏三文鱼]}
      - {id: cereal, label: 麦片, fact: 我每天早餐吃麦片, words: [麦片, 燕麦], thing: {local: 一碗麦片}, recommendations: [一大盒即食谷物脆]}

  - id: shoes
    question: "{name}早上出门通常穿什么鞋？"
    wordings: ["{name}平时脚上穿的是什么？"]
    recommendation_question: "哪件礼物适合{name}常穿的鞋？"
    words: [鞋子]
    values:
      - {id: heels, label: 高跟鞋, fact: 我早上出门通常穿高跟鞋, words: [高跟, 细跟], thing: {local: 一只高跟鞋}, recommendations: [细跟鞋用的硅胶垫]}
      - {id: boots, label: 登山靴, fact: 我早上出门通常穿登山靴, words: [登山靴, 登山鞋, 徒步鞋], thing: {local: 一只登山靴},
         recommendations: [走山路穿的厚袜子]}
      - {id: trainers, label: 运动鞋, fact: 我早上出门通常穿运动鞋, words: [运动鞋, 跑鞋], thing: {local: 一只运动鞋},
         recommendations: [慢跑用的弹力鞋垫]}
      - {id: flip-flops, label: 人字拖, fact: 我早上出门通常穿人字拖, words: [人字拖, 拖鞋, 凉鞋], thing: {local: 一只人字拖},
         recommendations: [凉拖的备用夹趾带]}
      - {id: ballet, label: 芭蕾舞鞋, fact: 我早上出门通常穿芭蕾舞鞋, words: [芭蕾], thing: {local: 一双芭蕾舞鞋}, recommendations: [足尖舞者的缎带]}

  - id: waking
    question: "早上是什么叫醒{name}的？"
    wordings: ["{name}听到什么声音才起床？"]
    recommendation_question: "哪件礼物适合每天叫醒{name}的东西？"
    values:
      - {id: rooster, label: 公鸡, fact: 我每天早上被公鸡叫醒, words: [公鸡, 打鸣, 鸡叫], sound: {local: 公鸡打鸣声},
         recommendations: [一袋喂鸡的饲料]}
      - {id: alarm, label: 电子闹钟, fact: 我每天早上被电子闹钟叫醒, words: [闹钟, 闹铃], sound: {local: 电子闹钟的嘀嘀声},
         recommendations: [床头报时器的电池]}
      - {id: cuckoo, label: 布谷声, fact: 我每天早上被布谷声叫醒, words: [布谷, 杜鹃, 鸟叫], sound: {local: 布谷鸟的叫声},
         recommendations: [黑森林木雕挂钟]}
      - {id: gong, label: 铜锣, fact: 我每天早上被铜锣叫醒, words: [铜锣, 锣声, 敲锣], sound: {local: 锣声}, recommendations: [一把包布的锣槌]}

  - id: bedtime
    question: "{name}睡前做的最后一件事是什么？"
    wordings: ["{name}有什么睡前习惯？"]
    recommendation_question: "哪件礼物适合{name}的睡前习惯？"
    words: [睡前习惯]
    values:
      - {id: bath, label: 泡个澡, fact: 我睡前总要泡个澡, words: [泡个澡, 泡澡, 浴缸], thing: {local: 一个浴缸}, recommendations: [浴盐和沐浴球]}
      - {id: meditation, label: 冥想, fact: 我睡前总要冥想, words: [冥想, 打坐, 瑜伽], thing: {local: 一个打坐的人},
         recommendations: [瑜伽垫和蒲团]}
      - {id: television, label: 看电视, fact: 我睡前总要看电视, words: [电视], thing: {local: 一台电视机}, recommendations: [一个万能遥控器]}
      - {id: reading, label: 读一章书, fact: 我睡前总要读一章书, words: [一章书, 一摞书], thing: {local: 一摞书}, recommendations: [书签和阅读灯]}
      - {id: massage, label: 做头部按摩, fact: 我睡前总要做头部按摩, words: [按摩], thing: {local: 一个在做头部按摩的人},
         recommendations: [揉头皮用的精油]}

  - id: calming-sound
    question: "{name}放什么声音来助眠？"
    wordings: ["{name}入睡时听的是什么？"]
    recommendation_question: "哪段录音能帮{name}入睡？"
    words: [白噪音]
    values:
      - {id: rain, label: 雨声, fact: 我听着雨声入睡, words: [雨声, 下雨, 雨天, 大雨, 小雨, 暴雨, 雨滴, 雨水], sound: {local: 雨声},
         picture: {local: 一朵雨云}, recommendations: [一小时淅淅沥沥的阵雨]}
      - {id: fire, label: 柴火声, fact: 我听着柴火声入睡, words: [柴火, 篝火, 壁炉, 炉火, 噼啪], sound: {local: 柴火的噼啪声},
         picture: {local: 一团火}, recommendations: [一小时壁炉里燃烧的木头]}
      - {id: crickets, label: 蟋蟀声, fact: 我听着蟋蟀声入睡, words: [蟋蟀, 蛐蛐, 虫鸣], sound: {local: 蟋蟀的叫声}, picture: {local: 一只蟋蟀},
         recommendations: [一小时夏夜草丛的虫鸣]}
      - {id: chimes, label: 风铃声, fact: 我听着风铃声入睡, words: [风铃], sound: {local: 风铃声}, picture: {local: 一只风铃},
         recommendations: [一小时微风里的叮当声]}

  - id: grooming
    question: "{name}每天都用哪种个人护理用品？"
    wordings: ["{name}最离不开哪种个人护理用品？"]
    recommendation_question: "哪件礼物适合{name}每天的个人护理？"
    words: [个人护理]
    values:
      - {id: lipstick, label: 口红, fact: 我每天都用口红, words: [口红, 唇膏, 唇彩], thing: {local: 一支口红}, recommendations: [唇线笔和唇彩]}
      - {id: nail-polish, label: 指甲油, fact: 我每天都用指甲油, words: [指甲油, 美甲], thing: {local: 一瓶指甲油},
         recommendations: [一张美甲店礼券]}
      - {id: lotion, label: 润肤乳, fact: 我每天都用润肤乳, words: [润肤, 身体乳, 乳液], thing: {local: 一瓶润肤乳},
         recommendations: [一罐滋润保湿霜]}
      - {id: razor, label: 剃须刀, fact: 我每天都用剃须刀, words: [剃须, 刮胡子], thing: {local: 一把剃须刀}, recommendations: [刮胡泡和刀片]}
      - {id: soap, label: 香皂, fact: 我每天都用香皂, words: [香皂, 肥皂], thing: {local: 一块香皂}, recommendations: [皂盒和起泡网]}

  - id: plants
    question: "{name}在家里种什么植物？"
    wordings: ["{name}在照料哪种植物？"]
    recommendation_question: "哪件礼物适合{name}种的植物？"
    words: [盆栽]
    values:
      - {id: cactus, label: 仙人掌, fact: 我在家里种仙人掌, words: [仙人掌, 仙人球, 多肉], thing: {local: 一株仙人掌},
         recommendations: [沙漠带刺植物用的沙土]}
      - {id: sunflower, label: 向日葵, fact: 我在家里种向日葵, words: [向日葵, 葵花], thing: {local: 一朵向日葵},
         recommendations: [撑住金黄大花盘的支架]}
      - {id: tulip, label: 郁金香, fact: 我在家里种郁金香, words: [郁金香], thing: {local: 一朵郁金香}, recommendations: [一箱荷兰的春季种球]}
      - {id: rose, label: 玫瑰, fact: 我在家里种玫瑰, words: [玫瑰, 月季], thing: {local: 一朵玫瑰}, recommendations: [修剪带刺花枝的剪刀]}
      - {id: palm, label: 棕榈, fact: 我在家里种棕榈, words: [棕榈, 椰子], thing: {local: 一棵棕榈树}, recommendations: [热带大叶树专用的肥料]}

  - id: decor
    question: "{name}的家是什么装饰风格？"
    wordings: ["{name}家里布置成什么主题？"]
    recommendation_question: "哪件礼物适合{name}家的风格？"
    words: [装修]
    values:
      - {id: chinese, label: 传统中式, fact: 我家布置成了传统中式风格, words: [中式, 灯笼], thing: {local: 一盏红灯笼},
         recommendations: [一扇苏绣屏风], gift: {local: 一把折扇}}
      - {id: disco, label: 迪斯科, fact: 我家布置成了迪斯科风格, words: [迪斯科, 镜面球], thing: {local: 一个迪斯科球}, recommendations: [一组舞池闪灯],
         gift: {local: 一个跳迪斯科的人}}
      - {id: nautical, label: 航海, fact: 我家布置成了航海风格, words: [航海, 船锚, 帆船], thing: {local: 一只船锚},
         recommendations: [一扇黄铜舷窗], gift: {local: 一艘帆船}}
      - {id: christmas, label: 圣诞, fact: 我家布置成了圣诞风格, words: [圣诞], thing: {local: 一棵圣诞树}, recommendations: [彩条和驯鹿摆件],
         gift: {local: 一个雪人}}
      - {id: tropical, label: 热带, fact: 我家布置成了热带风格, words: [热带, 火烈鸟, 棕榈], thing: {local: 一只火烈鸟},
         recommendations: [加勒比粉色水鸟挂画], gift: {local: 一朵扶桑花}}

  - id: collection
    question: "{name}收藏什么？"
    wordings: ["{name}的陈列架上摆满了什么？"]
    recommendation_question: "哪件礼物适合{name}的收藏？"
    values:
      - {id: coins, label: 硬币, fact: 我收藏硬币, words: [硬币, 钱币, 古币], thing: {local: 一枚硬币}, recommendations: [一块稀有的老银元]}
      - {id: dolls, label: 套娃, fact: 我收藏套娃, words: [套娃], thing: {local: 一组套娃}, recommendations: [俄罗斯手绘木偶]}
      - {id: teddies, label: 泰迪熊, fact: 我收藏泰迪熊, words: [泰迪熊, 玩具熊], thing: {local: 一只泰迪熊}, recommendations: [一个复古毛绒玩具]}
      - {id: shells, label: 贝壳, fact: 我收藏贝壳, words: [贝壳, 海螺], thing: {local: 一个贝壳}, recommendations: [一只抛光的大海螺]}
      - {id: keys, label: 古董钥匙, fact: 我收藏古董钥匙, words: [古董钥匙, 老钥匙], thing: {local: 一把古董钥匙}, recommendations: [一把生铁老式挂锁]}

  - id: pastime
    question: "{name}在家有什么消遣？"
    wordings: ["{name}在家里的消遣是什么？"]
    recommendation_question: "哪件礼物适合{name}在家的消遣？"
    words: [消遣]
    values:
      - {id: aquarium, label: 打理鱼缸, fact: 我的消遣是打理鱼缸, words: [鱼缸, 水族, 养鱼, 金鱼, 冒泡], sound: {local: 水里的冒泡声},
         picture: {local: 一条热带鱼}, recommendations: [鱼食和滤水器], gift: {local: 一块珊瑚}}
      - {id: bees, label: 养蜜蜂, fact: 我的消遣是养蜜蜂, words: [蜜蜂, 养蜂, 蜂箱, 蜂蜜], sound: {local: 蜜蜂的嗡嗡声}, picture: {local: 一只蜜蜂},
         recommendations: [蜂箱和装蜜的罐子], gift: {local: 一罐蜂蜜}}
      - {id: clocks, label: 修钟表, fact: 我的消遣是修钟表, words: [钟表, 座钟, 挂钟, 钟摆, 滴答, 布谷], sound: {local: 钟表的滴答声},
         picture: {local: 一台座钟}, recommendations: [钟摆和机芯油], gift: {local: 一块手表}}
      - {id: radio, label: 玩业余无线电, fact: 我的消遣是玩业余无线电, words: [无线电, 电台, 摩尔斯, 天线], sound: {local: 摩尔斯电码声},
         picture: {local: 一台收音机}, recommendations: [天线和发报电键], gift: {local: 一个卫星天线}}

  - id: chore
    question: "{name}每天都做哪件家务？"
    wordings: ["{name}每天负责哪项家务？"]
    recommendation_question: "哪件礼物对{name}每天的家务有帮助？"
    words: [家务]
    values:
      - {id: sweeping, label: 扫地, fact: 我每天的家务是扫地, words: [扫地, 扫帚, 扫把], thing: {local: 一把扫帚}, recommendations: [簸箕和地板刷]}
      - {id: dishes, label: 洗碗, fact: 我每天的家务是洗碗, words: [洗碗, 刷碗, 海绵], thing: {local: 一块海绵}, recommendations: [洗洁精和百洁布]}
      - {id: laundry, label: 洗衣服, fact: 我每天的家务是洗衣服, words: [洗衣, 脏衣], thing: {local: 一个洗衣篮}, recommendations: [柔顺剂和晾衣夹]}
      - {id: rubbish, label: 倒垃圾, fact: 我每天的家务是倒垃圾, words: [垃圾, 废纸篓], thing: {local: 一个垃圾桶},
         recommendations: [一卷结实的垃圾袋]}
      - {id: filing, label: 归档文件, fact: 我每天的家务是归档文件, words: [归档, 文件柜], thing: {local: 一个文件柜},
         recommendations: [带标签的文件夹]}

  - id: scent
    question: "{name}家里用什么香味？"
    wordings: ["{name}的家闻起来是什么味道？"]
    recommendation_question: "哪件礼物和{name}家里的香味相配？"
    words: [香薰]
    values:
      - {id: lavender, label: 薰衣草, fact: 我家里用薰衣草的香味, words: [薰衣草], recommendations: [普罗旺斯的紫色干花]}
      - {id: sandalwood, label: 檀香, fact: 我家里用檀香的香味, words: [檀香], recommendations: [印度的木质线香]}
      - {id: vanilla, label: 香草, fact: 我家里用香草的香味, words: [香草], recommendations: [马达加斯加的甜豆荚]}
      - {id: peppermint, label: 薄荷, fact: 我家里用薄荷的香味, words: [薄荷], recommendations: [清凉提神的喷雾]}
      - {id: pine, label: 松木, fact: 我家里用松木的香味, words: [松木, 松树, 松针], recommendations: [冷杉枝编的花环]}

  - id: neighbourhood
    question: "{name}家附近有什么？"
    wordings: ["{name}住在什么旁边？"]
    recommendation_question: "哪件礼物适合{name}住的地方？"
    values:
      - {id: sea, label: 大海, fact: 我住在大海旁边, words: [大海, 海边, 海滩, 沙滩, 海浪, 海岸, 冲浪], sound: {local: 海浪声},
         picture: {local: 一道海浪}, recommendations: [沙滩巾和潮汐表], gift: {local: 一副潜水镜}}
      - {id: railway, label: 铁路, fact: 我住在铁路旁边, words: [铁路, 火车, 铁轨, 列车, 电车], sound: {local: 火车驶过的声音},
         picture: {local: 一列蒸汽火车}, recommendations: [一本列车型号图鉴], gift: {local: 一段铁轨}}
      - {id: woods, label: 鸟儿很多的树林, fact: 我住在鸟儿很多的树林旁边, words: [鸟儿, 小鸟, 鸟叫, 鸟鸣, 树林, 森林], sound: {local: 鸟鸣声},
         picture: {local: 一只小鸟}, recommendations: [人工巢箱和喂食器], gift: {local: 一个有蛋的鸟巢}}
      - {id: church, label: 教堂, fact: 我住在教堂旁边, words: [教堂, 钟声, 钟楼], sound: {local: 教堂的钟声}, picture: {local: 一座教堂},
         recommendations: [登上教区钟楼参观], gift: {local: 一串念珠}}
      - {id: ambulances, label: 急救站, fact: 我住在急救站旁边, words: [急救, 救护车, 警笛, 医院], sound: {local: 警笛声},
         picture: {local: 一辆救护车}, recommendations: [隔绝急救车声的耳塞], gift: {local: 一副听诊器}}

  - id: afternoon-drink
    question: "{name}下午喝什么？"
    wordings: ["{name}下午的饮品是什么？"]
    recommendation_question: "哪件礼物适合{name}下午的饮品？"
    values:
      - {id: coffee, label: 咖啡, fact: 我下午总喝咖啡, words: [咖啡, 拿铁, 卡布奇诺], thing: {local: 一杯咖啡},
         recommendations: [意式烘焙豆和磨豆机]}
      - {id: tea, label: 茶, fact: 我下午总喝茶, words: [茶, 乌龙, 龙井], thing: {local: 一把茶壶}, recommendations: [滤网和一罐铁观音]}
      - {id: juice, label: 果汁, fact: 我下午总喝果汁, words: [果汁, 橙汁], thing: {local: 一盒果汁}, recommendations: [一台手压榨橙器]}
      - {id: milk, label: 牛奶, fact: 我下午总喝牛奶, words: [牛奶, 鲜奶], thing: {local: 一杯牛奶}, recommendations: [牧场的每日鲜乳]}
      - {id: coconut-water, label: 椰子水, fact: 我下午总喝椰子水, words: [椰子, 椰汁], thing: {local: 一个椰子},
         recommendations: [一把开椰青的刀]}

  - id: evening-drink
    question: "{name}晚上喝什么？"
    wordings: ["{name}晚上的饮品是什么？"]
    recommendation_question: "哪件礼物适合{name}晚上的饮品？"
    words: [小酌]
    values:
      - {id: wine, label: 葡萄酒, fact: 我晚上总喝葡萄酒, words: [葡萄酒, 红酒, 干红], thing: {local: 一杯葡萄酒},
         recommendations: [开瓶器和一瓶赤霞珠]}
      - {id: beer, label: 啤酒, fact: 我晚上总喝啤酒, words: [啤酒, 扎啤, 精酿], thing: {local: 一杯啤酒}, recommendations: [精酿酒厂的品鉴游]}
      - {id: cocktail, label: 鸡尾酒, fact: 我晚上总喝鸡尾酒, words: [鸡尾酒, 马天尼, 莫吉托], thing: {local: 一杯鸡尾酒},
         recommendations: [一套调酒用的摇壶]}
      - {id: whisky, label: 威士忌, fact: 我晚上总喝威士忌, words: [威士忌, 波本], thing: {local: 一杯威士忌}, recommendations: [苏格兰的单一麦芽]}
      - {id: sake, label: 清酒, fact: 我晚上总喝清酒, words: [清酒], thing: {local: 清酒壶和酒杯}, recommendations: [一壶日式纯米大吟酿]}

  - id: fruit
    question: "{name}每天吃什么水果？"
    wordings: ["{name}每天必吃的水果是什么？"]
    recommendation_question: "哪样点心和{name}每天吃的水果相配？"
    words: [水果]
    values:
      - {id: banana, label: 香蕉, fact: 我每天都吃香蕉, words: [香蕉], thing: {local: 一根香蕉}, recommendations: [一片香蕉蛋糕]}
      - {id: pineapple, label: 菠萝, fact: 我每天都吃菠萝, words: [菠萝, 凤梨], thing: {local: 一个菠萝}, recommendations: [一盒凤梨酥]}
      - {id: watermelon, label: 西瓜, fact: 我每天都吃西瓜, words: [西瓜], thing: {local: 一块西瓜}, recommendations: [一碗西瓜冰沙]}
      - {id: grapes, label: 葡萄, fact: 我每天都吃葡萄, words: [葡萄, 提子], thing: {local: 一串葡萄}, recommendations: [一袋提子干]}
      - {id: strawberry, label: 草莓, fact: 我每天都吃草莓, words: [草莓], thing: {local: 一颗草莓}, recommendations: [一块红莓奶油挞]}

  - id: snack
    question: "{name}常吃的零食是什么？"
    wordings: ["{name}两餐之间吃点什么？"]
    recommendation_question: "哪件工具能帮{name}自制常吃的零食？"
    words: [零食]
    values:
      - {id: doughnut, label: 甜甜圈, fact: 我常吃的零食是甜甜圈, words: [甜甜圈], thing: {local: 一个甜甜圈}, recommendations: [炸糖霜面圈的油锅]}
      - {id: cookie, label: 曲奇, fact: 我常吃的零食是曲奇, words: [曲奇, 饼干], thing: {local: 一块曲奇}, recommendations: [饼干模具和烤盘]}
      - {id: ice-cream, label: 冰淇淋, fact: 我常吃的零食是冰淇淋, words: [冰淇淋, 冰激凌, 雪糕, 甜筒], thing: {local: 一个冰淇淋甜筒},
         recommendations: [做雪糕的冷冻搅拌桶]}
      - {id: popcorn, label: 爆米花, fact: 我常吃的零食是爆米花, words: [爆米花], thing: {local: 一桶爆米花}, recommendations: [爆玉米粒的热风机]}
      - {id: peanuts, label: 花生, fact: 我常吃的零食是花生, words: [花生], thing: {local: 几颗花生}, recommendations: [坚果烘烤剥壳机]}

  - id: party-sweet
    question: "{name}去聚会时带什么甜食？"
    wordings: ["{name}做客时带哪种甜点？"]
    recommendation_question: "哪件礼物能帮{name}准备聚会的甜食？"
    words: [甜点]
    values:
      - {id: cupcakes, label: 纸杯蛋糕, fact: 我去聚会时总带纸杯蛋糕, words: [蛋糕, 玛芬], thing: {local: 一个纸杯蛋糕},
         recommendations: [玛芬烤模和纸托]}
      - {id: chocolate, label: 巧克力, fact: 我去聚会时总带巧克力, words: [巧克力, 可可], thing: {local: 一块巧克力},
         recommendations: [一袋上等可可豆]}
      - {id: lollipops, label: 棒棒糖, fact: 我去聚会时总带棒棒糖, words: [棒棒糖], thing: {local: 一根棒棒糖}, recommendations: [纸棒和硬糖模具]}
      - {id: pie, label: 馅饼, fact: 我去聚会时总带馅饼, words: [馅饼, 派皮], thing: {local: 一个馅饼}, recommendations: [烤酥皮派的深盘]}
      - {id: custard, label: 布丁, fact: 我去聚会时总带布丁, words: [布丁], thing: {local: 一个布丁}, recommendations: [蒸焦糖蛋奶的小盅]}

  - id: takeaway
    question: "{name}最常点什么外卖？"
    wordings: ["{name}平时点的外卖是什么？"]
    recommendation_question: "哪顿饭合{name}点外卖的口味？"
    words: [外卖]
    values:
      - {id: pizza, label: 披萨, fact: 我最常点的外卖是披萨, words: [披萨, 比萨], thing: {local: 一块披萨}, recommendations: [意大利餐厅的晚餐],
         gift: {local: 一盘意大利面}}
      - {id: sushi, label: 寿司, fact: 我最常点的外卖是寿司, words: [寿司, 刺身], thing: {local: 寿司}, recommendations: [日式料理店的晚餐],
         gift: {local: 一盒日式便当}}
      - {id: burger, label: 汉堡, fact: 我最常点的外卖是汉堡, words: [汉堡], thing: {local: 一个汉堡}, recommendations: [美式快餐店的晚餐],
         gift: {local: 一份薯条}}
      - {id: taco, label: 塔可, fact: 我最常点的外卖是塔可, words: [塔可, 卷饼], thing: {local: 一个塔可}, recommendations: [墨西哥餐馆的晚餐],
         gift: {local: 一个墨西哥卷饼}}
      - {id: dumplings, label: 饺子, fact: 我最常点的外卖是饺子, words: [饺子, 水饺, 蒸饺], thing: {local: 一个饺子},
         recommendations: [中式面点馆的晚餐], gift: {local: 一块签语饼}}

  - id: seafood
    question: "{name}下馆子时点什么海鲜？"
    wordings: ["{name}通常选哪种海鲜？"]
    recommendation_question: "哪道菜合{name}吃海鲜的口味？"
    words: [海鲜]
    values:
      - {id: lobster, label: 龙虾, fact: 我下馆子时总点龙虾, words: [龙虾], thing: {local: 一只龙虾}, recommendations: [一份芝士焗波龙]}
      - {id: crab, label: 螃蟹, fact: 我下馆子时总点螃蟹, words: [螃蟹, 大闸蟹], thing: {local: 一只螃蟹}, recommendations: [一笼蟹黄汤包]}
      - {id: shrimp, label: 大虾, fact: 我下馆子时总点大虾, words: [大虾, 对虾, 虾仁, 基围虾], thing: {local: 一只大虾},
         recommendations: [一盘清炒虾仁]}
      - {id: oysters, label: 生蚝, fact: 我下馆子时总点生蚝, words: [生蚝, 牡蛎], thing: {local: 一只生蚝}, recommendations: [一份蒜蓉烤牡蛎]}
      - {id: squid, label: 鱿鱼, fact: 我下馆子时总点鱿鱼, words: [鱿鱼, 墨鱼], thing: {local: 一只鱿鱼}, recommendations: [一篮炸墨鱼圈]}

  - id: vegetable
    question: "{name}最常做哪种蔬菜？"
    wordings: ["{name}的晚饭里最常有哪种蔬菜？"]
    recommendation_question: "哪道菜适合{name}最常做的蔬菜？"
    words: [蔬菜]
    values:
      - {id: broccoli, label: 西兰花, fact: 我最常做的蔬菜是西兰花, words: [西兰花, 西蓝花], thing: {local: 一棵西兰花},
         recommendations: [清蒸绿花菜]}
      - {id: carrots, label: 胡萝卜, fact: 我最常做的蔬菜是胡萝卜, words: [萝卜], thing: {local: 一根胡萝卜}, recommendations: [蜜汁红萝卜]}
      - {id: aubergine, label: 茄子, fact: 我最常做的蔬菜是茄子, words: [茄子], thing: {local: 一个茄子}, recommendations: [鱼香茄条煲]}
      - {id: sweetcorn, label: 玉米, fact: 我最常做的蔬菜是玉米, words: [玉米, 苞米], thing: {local: 一根玉米}, recommendations: [黄油烤苞米]}
      - {id: potatoes, label: 土豆, fact: 我最常做的蔬菜是土豆, words: [土豆, 马铃薯], thing: {local: 一个土豆}, recommendations: [薯泥配薯条]}

  - id: seasoning
    question: "{name}几乎每道菜都放什么？"
    wordings: ["{name}做什么菜都要加哪样东西？"]
    recommendation_question: "哪件礼物适合{name}每道菜都放的东西？"
    words: [调料]
    values:
      - {id: chilli, label: 辣椒, fact: 我几乎每道菜都放辣椒, words: [辣椒, 小米辣], thing: {local: 一个辣椒}, recommendations: [一瓶火辣的红油]}
      - {id: garlic, label: 大蒜, fact: 我几乎每道菜都放大蒜, words: [大蒜, 蒜瓣, 蒜蓉], thing: {local: 一头大蒜}, recommendations: [一个压蒜器]}
      - {id: lemon, label: 柠檬, fact: 我几乎每道菜都放柠檬, words: [柠檬], thing: {local: 一个柠檬}, recommendations: [柑橘刨皮挤汁器]}
      - {id: cheese, label: 奶酪, fact: 我几乎每道菜都放奶酪, words: [奶酪, 芝士], thing: {local: 一块奶酪}, recommendations: [刨丝器和帕玛森]}
      - {id: olives, label: 橄榄, fact: 我几乎每道菜都放橄榄, words: [橄榄], thing: {local: 几颗橄榄}, recommendations: [一罐希腊腌油榄]}

  - id: cooking
    question: "{name}大多数时候怎么做饭？"
    wordings: ["{name}家的饭通常是怎么做的？"]
    recommendation_question: "哪件礼物适合{name}做饭的方式？"
    values:
      - {id: chopping, label: 切菜拌沙拉, fact: 我做饭大多是切菜拌沙拉, words: [切菜, 沙拉, 砧板], sound: {local: 砧板上的切菜声},
         recommendations: [一把快刀和案板]}
      - {id: frying, label: 用油煎炒, fact: 我做饭大多是用油煎炒, words: [煎炒, 油煎, 炒菜, 滋滋, 平底锅], sound: {local: 油锅的滋滋声},
         recommendations: [铸铁锅和防溅罩]}
      - {id: blending, label: 用搅拌机打奶昔, fact: 我做饭大多是用搅拌机打奶昔, words: [搅拌机, 奶昔, 破壁机], sound: {local: 搅拌机的转动声},
         recommendations: [料理机的备用杯]}
      - {id: microwaving, label: 用微波炉热速食, fact: 我做饭大多是用微波炉热速食, words: [微波, 速食], sound: {local: 微波炉的嗡鸣和提示音},
         recommendations: [一套快速加热饭盒]}

  - id: game
    question: "{name}晚上玩什么？"
    wordings: ["{name}晚上常玩的是什么？"]
    recommendation_question: "哪件礼物适合{name}晚上玩的东西？"
    words: [桌游]
    values:
      - {id: chess, label: 国际象棋, fact: 我晚上总是玩国际象棋, words: [象棋, 下棋, 棋子], thing: {local: 一枚国际象棋棋子},
         recommendations: [特级大师的开局棋谱]}
      - {id: video-games, label: 电子游戏, fact: 我晚上总是玩电子游戏, words: [电子游戏, 电玩, 手柄, 打游戏], thing: {local: 一个游戏手柄},
         recommendations: [新主机和电竞耳麦]}
      - {id: jigsaw, label: 拼图, fact: 我晚上总是玩拼图, words: [拼图], thing: {local: 一块拼图}, recommendations: [一千片的风景图块]}
      - {id: darts, label: 飞镖, fact: 我晚上总是玩飞镖, words: [飞镖, 镖靶], thing: {local: 一个飞镖靶}, recommendations: [直中靶心的钢镖头]}
      - {id: billiards, label: 台球, fact: 我晚上总是玩台球, words: [台球, 桌球, 斯诺克], thing: {local: 一颗黑八台球},
         recommendations: [一根球杆和巧克粉]}

  - id: craft
    question: "{name}有什么创作爱好？"
    wordings: ["{name}的创作爱好是什么？"]
    recommendation_question: "哪件礼物适合{name}的创作爱好？"
    words: [手工艺]
    values:
      - {id: knitting, label: 编织, fact: 我的创作爱好是编织, words: [编织, 毛线, 织毛衣, 钩针], thing: {local: 一团毛线},
         recommendations: [美利奴羊毛和棒针], gift: {local: 一双毛袜}}
      - {id: painting, label: 绘画, fact: 我的创作爱好是绘画, words: [绘画, 画画, 调色板, 画架, 油画], thing: {local: 一块调色板},
         recommendations: [画架和貂毛画笔], gift: {local: 一支画笔}}
      - {id: pottery, label: 陶艺, fact: 我的创作爱好是陶艺, words: [陶艺, 陶土, 陶瓷, 陶罐], thing: {local: 一个陶罐},
         recommendations: [釉料和一次烧窑], gift: {local: 一只瓷碗}}
      - {id: photography, label: 摄影, fact: 我的创作爱好是摄影, words: [摄影, 相机, 镜头, 拍照], thing: {local: 一台相机},
         recommendations: [三脚架和变焦镜头], gift: {local: 一段胶片}}
      - {id: calligraphy, label: 书法, fact: 我的创作爱好是书法, words: [书法, 练字, 钢笔], thing: {local: 一支钢笔},
         recommendations: [墨水和一本字帖], gift: {local: 一幅卷轴}}

  - id: outdoors
    question: "{name}周末有空时在户外做什么？"
    wordings: ["{name}周末的户外活动是什么？"]
    recommendation_question: "哪件礼物适合{name}周末的户外活动？"
    values:
      - {id: camping, label: 露营, fact: 我周末有空就去露营, words: [露营, 野营, 帐篷, 营地], thing: {local: 一顶帐篷},
         recommendations: [睡袋和地钉], gift: {local: 一支手电筒}}
      - {id: fishing, label: 钓鱼, fact: 我周末有空就去钓鱼, words: [钓鱼, 垂钓, 鱼竿], thing: {local: 一根钓鱼竿},
         recommendations: [一盒鱼钩和饵料], gift: {local: 一条蚯蚓}}
      - {id: skiing, label: 滑雪, fact: 我周末有空就去滑雪, words: [滑雪], thing: {local: 一副滑雪板}, recommendations: [雪镜和缆车票],
         gift: {local: 一座雪山}}
      - {id: canoeing, label: 划独木舟, fact: 我周末有空就去划独木舟, words: [独木舟, 皮划艇, 划船], thing: {local: 一条独木舟},
         recommendations: [救生衣和轻便桨], gift: {local: 一个救生圈}}
      - {id: kites, label: 放风筝, fact: 我周末有空就去放风筝, words: [风筝], thing: {local: 一只风筝}, recommendations: [大风天用的长线轮],
         gift: {local: 一轴线}}

  - id: wildlife
    question: "{name}喜欢观察哪种野生动物？"
    wordings: ["{name}在野外会留意哪种动物？"]
    recommendation_question: "哪件礼物适合{name}观察的野生动物？"
    words: [野生动物]
    values:
      - {id: owls, label: 猫头鹰, fact: 我喜欢观察野生的猫头鹰, words: [猫头鹰], thing: {local: 一只猫头鹰}, recommendations: [夜行猛禽图鉴],
         gift: {local: 一根羽毛}}
      - {id: butterflies, label: 蝴蝶, fact: 我喜欢观察野生的蝴蝶, words: [蝴蝶], thing: {local: 一只蝴蝶}, recommendations: [毛虫与飞蛾图鉴],
         gift: {local: 一条毛毛虫}}
      - {id: deer, label: 梅花鹿, fact: 我喜欢观察野生的梅花鹿, words: [鹿], thing: {local: 一头鹿}, recommendations: [鹿角与蹄印图鉴],
         gift: {local: 一棵冷杉}}
      - {id: squirrels, label: 松鼠, fact: 我喜欢观察野生的松鼠, words: [松鼠, 花栗鼠], thing: {local: 一只松鼠}, recommendations: [装橡果的喂食器],
         gift: {local: 一颗栗子}}
      - {id: frogs, label: 青蛙, fact: 我喜欢观察野生的青蛙, words: [青蛙, 蝌蚪, 蟾蜍], thing: {local: 一只青蛙}, recommendations: [池塘与蝌蚪图鉴],
         gift: {local: 一朵睡莲}}

  - id: films
    question: "{name}最喜欢哪类电影？"
    wordings: ["{name}看电影通常挑哪一类？"]
    recommendation_question: "哪件礼物合{name}看电影的口味？"
    values:
      - {id: horror, label: 恐怖片, fact: 我最喜欢的电影是恐怖片, words: [恐怖片, 幽灵, 鬼片, 鬼屋], thing: {local: 一个幽灵},
         recommendations: [一张鬼屋门票], gift: {local: 一盏南瓜灯}}
      - {id: science-fiction, label: 科幻片, fact: 我最喜欢的电影是科幻片, words: [科幻, 飞碟, 外星人], thing: {local: 一个飞碟},
         recommendations: [外星飞船的模型], gift: {local: 一枚火箭}}
      - {id: westerns, label: 西部片, fact: 我最喜欢的电影是西部片, words: [西部片, 牛仔], thing: {local: 一个牛仔},
         recommendations: [警长徽章和套索], gift: {local: 一匹马}}
      - {id: pirates, label: 海盗片, fact: 我最喜欢的电影是海盗片, words: [海盗], thing: {local: 一面海盗旗}, recommendations: [藏宝图和独眼罩],
         gift: {local: 两把交叉的剑}}
      - {id: dinosaurs, label: 恐龙片, fact: 我最喜欢的电影是恐龙片, words: [恐龙, 霸王龙, 侏罗纪], thing: {local: 一只霸王龙},
         recommendations: [侏罗纪的化石], gift: {local: 一只长颈恐龙}}

  - id: books
    question: "{name}最喜欢哪类书？"
    wordings: ["{name}看书通常挑哪一类？"]
    recommendation_question: "哪件礼物合{name}看书的口味？"
    values:
      - {id: detective, label: 侦探小说, fact: 我最喜欢的书是侦探小说, words: [侦探, 推理, 放大镜], thing: {local: 一个放大镜},
         recommendations: [福尔摩斯探案集], gift: {local: 一名侦探}}
      - {id: fantasy, label: 奇幻小说, fact: 我最喜欢的书是奇幻小说, words: [奇幻, 巨龙, 巫师], thing: {local: 一条巨龙},
         recommendations: [巫师与精灵的故事], gift: {local: 一根魔杖}}
      - {id: romance, label: 言情小说, fact: 我最喜欢的书是言情小说, words: [言情, 爱情故事, 情书], thing: {local: 一封情书},
         recommendations: [一对恋人的故事], gift: {local: 一束花}}
      - {id: royalty, label: 王室传记, fact: 我最喜欢的书是王室传记, words: [王室, 王冠, 皇冠, 城堡], thing: {local: 一顶王冠},
         recommendations: [历代国王与王后], gift: {local: 一位公主}}
      - {id: finance, label: 理财指南, fact: 我最喜欢的书是理财指南, words: [理财, 投资, 钱袋, 硬币], thing: {local: 一个钱袋},
         recommendations: [一本致富手册], gift: {local: 一张上涨的走势图}}

  - id: reading-sound
    question: "{name}看书时背景里放着什么？"
    wordings: ["{name}喜欢伴着什么声音看书？"]
    recommendation_question: "哪段录音适合{name}看书的时候？"
    values:
      - {id: rain, label: 雨声, fact: 我伴着雨声看书, words: [雨声, 下雨, 雨天, 大雨, 小雨, 暴雨, 雨滴, 雨水], sound: {local: 雨声},
         picture: {local: 一朵雨云}, recommendations: [打在窗玻璃上的阵雨]}
      - {id: waves, label: 海浪声, fact: 我伴着海浪声看书, words: [海浪, 大海, 海边, 浪花], sound: {local: 海浪声}, picture: {local: 一道海浪},
         recommendations: [一阵阵涌上沙滩的潮水]}
      - {id: fire, label: 柴火声, fact: 我伴着柴火声看书, words: [柴火, 篝火, 壁炉, 炉火, 噼啪], sound: {local: 柴火的噼啪声},
         picture: {local: 一团火}, recommendations: [壁炉里燃烧的木头]}
      - {id: clock, label: 钟表的滴答声, fact: 我伴着钟表的滴答声看书, words: [钟表, 座钟, 挂钟, 钟摆, 滴答], sound: {local: 钟表的滴答声},
         picture: {local: 一台座钟}, recommendations: [来回摆动的老钟摆]}

  - id: music
    question: "{name}最喜欢哪种音乐？"
    wordings: ["{name}平时放哪种音乐？"]
    recommendation_question: "哪场演出合{name}听音乐的口味？"
    values:
      - {id: jazz, label: 爵士乐, fact: 我最喜欢的音乐是爵士乐, words: [爵士, 萨克斯], thing: {local: 一支萨克斯}, recommendations: [比波普萨克斯四重奏]}
      - {id: rock, label: 硬摇滚, fact: 我最喜欢的音乐是硬摇滚, words: [摇滚, 吉他], thing: {local: 一把电吉他}, recommendations: [满是吉他独奏的现场]}
      - {id: bluegrass, label: 蓝草音乐, fact: 我最喜欢的音乐是蓝草音乐, words: [蓝草, 班卓], thing: {local: 一把班卓琴},
         recommendations: [美国乡村班卓弹唱]}
      - {id: polka, label: 波尔卡, fact: 我最喜欢的音乐是波尔卡, words: [波尔卡, 手风琴], thing: {local: 一架手风琴},
         recommendations: [民间风箱琴舞曲会]}
      - {id: salsa, label: 萨尔萨, fact: 我最喜欢的音乐是萨尔萨, words: [萨尔萨, 沙锤], thing: {local: 一对沙锤}, recommendations: [摇着沙球的拉丁乐队]}

  - id: instrument
    question: "{name}家里有人练什么乐器？"
    wordings: ["{name}练的是哪种乐器？"]
    recommendation_question: "哪件礼物适合{name}家里的乐器？"
    words: [乐器, 乐手]
    rival_words: [吉他, 小号, 大提琴, 萨克斯, 尤克里里]
    values:
      - {id: piano, label: 钢琴, fact: 我在练钢琴, words: [钢琴], sound: {local: 钢琴声}, picture: {local: 一排钢琴键},
         recommendations: [肖邦的键盘曲集]}
      - {id: violin, label: 小提琴, fact: 我在练小提琴, words: [小提琴], sound: {local: 小提琴声}, picture: {local: 一把小提琴},
         recommendations: [琴弓、琴弦和松香]}
      - {id: flute, label: 长笛, fact: 我在练长笛, words: [长笛, 笛子], sound: {local: 长笛声}, picture: {local: 一支长笛},
         recommendations: [银制的木管吹口]}
      - {id: drums, label: 架子鼓, fact: 我在练架子鼓, words: [架子鼓, 打鼓, 鼓声, 鼓手], sound: {local: 鼓声}, picture: {local: 一面鼓},
         recommendations: [一对鼓棒和镲片]}

  - id: course
    question: "{name}下班后在学哪门学科？"
    wordings: ["{name}业余时间在学什么？"]
    recommendation_question: "哪件礼物适合{name}下班后学的东西？"
    words: [夜校]
    values:
      - {id: astronomy, label: 天文学, fact: 我下班后在学天文学, words: [天文, 望远镜, 观星, 星系], thing: {local: 一架天文望远镜},
         recommendations: [恒星与行星入门], gift: {local: 一颗带环的行星}}
      - {id: biology, label: 生物学, fact: 我下班后在学生物学, words: [生物学, 显微镜, 细菌], thing: {local: 一台显微镜},
         recommendations: [细胞与微生物入门], gift: {local: 一段DNA双螺旋}}
      - {id: mathematics, label: 数学, fact: 我下班后在学数学, words: [数学, 算盘, 代数, 微积分], thing: {local: 一把算盘},
         recommendations: [数字与运算入门], gift: {local: 一把三角尺}}
      - {id: chemistry, label: 化学, fact: 我下班后在学化学, words: [化学, 试管], thing: {local: 一支试管}, recommendations: [酸碱与反应入门],
         gift: {local: 一个蒸馏瓶}}
      - {id: geography, label: 地理, fact: 我下班后在学地理, words: [地理, 地球仪, 地图册], thing: {local: 一个地球仪},
         recommendations: [七大洲的地图册], gift: {local: 一张世界地图}}

  - id: language
    question: "{name}在学哪门外语？"
    wordings: ["{name}在上哪种语言的课？"]
    recommendation_question: "哪件礼物适合{name}在学的语言？"
    values:
      - {id: portuguese, label: 西班牙语, fact: 我在学西班牙语, words: [西班牙语, 西语], recommendations: [一份马德里的报纸]}
      - {id: swedish, label: 瑞典语, fact: 我在学瑞典语, words: [瑞典语], recommendations: [一份斯德哥尔摩的报纸]}
      - {id: korean, label: 韩语, fact: 我在学韩语, words: [韩语, 韩文], recommendations: [一份首尔的报纸]}
      - {id: turkish, label: 土耳其语, fact: 我在学土耳其语, words: [土耳其语], recommendations: [一份伊斯坦布尔的报纸]}
      - {id: swahili, label: 斯瓦希里语, fact: 我在学斯瓦希里语, words: [斯瓦希里], recommendations: [一份坦桑尼亚的报纸]}

  - id: notes
    question: "{name}工作时怎么做记录？"
    wordings: ["{name}用什么记工作要点？"]
    recommendation_question: "哪件礼物适合{name}做记录的方式？"
    values:
      - {id: laptop, label: 用手提电脑, fact: 我工作时用手提电脑做记录, words: [电脑], thing: {local: 一台手提电脑}, recommendations: [一个加厚内胆包]}
      - {id: smartphone, label: 用智能手机, fact: 我工作时用智能手机做记录, words: [手机], thing: {local: 一部智能手机},
         recommendations: [保护壳和充电宝]}
      - {id: notepad, label: 用线圈记事本, fact: 我工作时用线圈记事本做记录, words: [记事本, 线圈本], thing: {local: 一本线圈记事本},
         recommendations: [几叠横线替芯纸]}
      - {id: microphone, label: 对着麦克风口述, fact: 我工作时对着麦克风口述做记录, words: [麦克风, 话筒, 口述], thing: {local: 一支麦克风},
         recommendations: [一支袖珍录音笔]}
      - {id: index-cards, label: 用索引卡片, fact: 我工作时用索引卡片做记录, words: [索引卡, 卡片盒], thing: {local: 一个索引卡片盒},
         recommendations: [按字母分类的隔卡]}

  - id: workroom
    question: "{name}在工作间里做什么？"
    wordings: ["{name}的工作间是做什么用的？"]
    recommendation_question: "哪些材料适合{name}的工作间？"
    words: [工作间, 作坊]
    values:
      - {id: woodwork, label: 做木工, fact: 我在工作间里做木工, words: [木工, 木匠, 锯子, 锯木, 锯末], sound: {local: 锯木头的声音},
         picture: {local: 一把锯子}, recommendations: [橡木板和砂纸], gift: {local: 一堆木头}}
      - {id: forging, label: 打铁, fact: 我在工作间里打铁, words: [打铁, 铁匠, 铁砧, 锻造, 锤子], sound: {local: 锤子敲铁砧的声音},
         picture: {local: 一把锤子}, recommendations: [铁条和火钳], gift: {local: 一条铁链}}
      - {id: sewing, label: 缝衣服, fact: 我在工作间里缝衣服, words: [缝衣, 缝纫, 裁缝, 针线], sound: {local: 缝纫机的声音},
         picture: {local: 一根缝衣针}, recommendations: [布料和线轴], gift: {local: 一轴线}}
      - {id: writing, label: 用打字机写书, fact: 我在工作间里用打字机写书, words: [打字, 书稿, 手稿], sound: {local: 打字机的声音},
         picture: {local: 一个键盘}, recommendations: [色带和稿纸], gift: {local: 一张纸}}

  - id: focus-aid
    question: "什么能帮{name}集中注意力？"
    wordings: ["{name}靠什么保持专注？"]
    recommendation_question: "哪件礼物适合{name}保持专注的办法？"
    values:
      - {id: headphones, label: 耳机, fact: 我靠耳机集中注意力, words: [耳机], thing: {local: 一副耳机}, recommendations: [柔软的耳罩和音频线]}
      - {id: hourglass, label: 沙漏, fact: 我靠沙漏集中注意力, words: [沙漏], thing: {local: 一个沙漏}, recommendations: [二十分钟的流沙计时器]}
      - {id: candle, label: 点燃的蜡烛, fact: 我靠点燃的蜡烛集中注意力, words: [蜡烛, 烛光], thing: {local: 一支蜡烛},
         recommendations: [蜂蜡、灯芯和长火柴]}
      - {id: yo-yo, label: 悠悠球, fact: 我靠悠悠球集中注意力, words: [悠悠球, 溜溜球], thing: {local: 一个悠悠球}, recommendations: [回旋玩具的备用绳]}
      - {id: crystal-ball, label: 水晶球, fact: 我靠水晶球集中注意力, words: [水晶球], thing: {local: 一个水晶球},
         recommendations: [占卜师用的玻璃圆球]}

  - id: distraction
    question: "什么噪音总让{name}分心？"
    wordings: ["{name}伏案时总被什么打扰？"]
    recommendation_question: "什么最能对付让{name}分心的噪音？"
    values:
      - {id: dog, label: 狗叫, fact: 我总被狗叫吵得分心, words: [狗, 犬吠], sound: {local: 狗叫声}, picture: {local: 一只狗},
         recommendations: [让小狗安静的磨牙骨]}
      - {id: baby, label: 婴儿的哭声, fact: 我总被婴儿的哭声吵得分心, words: [婴儿, 宝宝, 新生儿], sound: {local: 婴儿的哭声},
         picture: {local: 一个婴儿}, recommendations: [哄宝宝入睡的摇篮曲]}
      - {id: helicopter, label: 直升机, fact: 我总被直升机吵得分心, words: [直升机, 停机坪], sound: {local: 直升机的声音},
         picture: {local: 一架直升机}, recommendations: [反对低空飞行的联名信]}
      - {id: chainsaw, label: 电锯, fact: 我总被电锯吵得分心, words: [电锯, 油锯, 伐木], sound: {local: 电锯声}, picture: {local: 一把锯子},
         recommendations: [找砍树的工人谈一谈]}
      - {id: rooster, label: 公鸡打鸣, fact: 我总被公鸡打鸣吵得分心, words: [公鸡, 打鸣, 鸡叫], sound: {local: 公鸡打鸣声},
         picture: {local: 一只公鸡}, recommendations: [一个隔音的鸡舍]}

  - id: side-job
    question: "{name}在哪里做兼职？"
    wordings: ["{name}业余在哪里加班挣钱？"]
    recommendation_question: "哪件礼物适合{name}的兼职？"
    words: [兼职]
    values:
      - {id: call-centre, label: 呼叫中心, fact: 我在呼叫中心做兼职, words: [呼叫中心, 客服, 座机, 电话铃], sound: {local: 电话铃声},
         picture: {local: 一部座机}, recommendations: [接听来电用的耳麦], gift: {local: 一副耳麦}}
      - {id: supermarket, label: 超市收银台, fact: 我在超市收银台做兼职, words: [超市, 收银, 条形码], sound: {local: 收银台扫码的嘀声},
         picture: {local: 一辆购物车}, recommendations: [收银员的凳子坐垫], gift: {local: 几个购物袋}}
      - {id: dentist, label: 牙科诊所, fact: 我在牙科诊所做兼职, words: [牙科, 牙医, 牙钻], sound: {local: 牙钻的声音}, picture: {local: 一颗牙齿},
         recommendations: [一张人类牙齿挂图], gift: {local: 一把牙刷}}
      - {id: logging, label: 伐木队, fact: 我在伐木队做兼职, words: [伐木, 电锯, 油锯], sound: {local: 电锯声}, picture: {local: 一棵冷杉},
         recommendations: [砍树时戴的安全帽], gift: {local: 一把斧头}}

  - id: umbrella
    question: "{name}的雨伞是什么颜色？"
    wordings: ["{name}有一把什么颜色的雨伞？"]
    words: [雨伞, 阳伞, 打伞]
    values:
      - {id: red, label: 红色, fact: 我的雨伞是红色的, words: [红色的雨伞, 红色雨伞, 红雨伞, 雨伞是红], thing: {local: 一把红色的雨伞}}
      - {id: blue, label: 蓝色, fact: 我的雨伞是蓝色的, words: [蓝色的雨伞, 蓝色雨伞, 蓝雨伞, 雨伞是蓝], thing: {local: 一把蓝色的雨伞}}
      - {id: green, label: 绿色, fact: 我的雨伞是绿色的, words: [绿色的雨伞, 绿色雨伞, 绿雨伞, 雨伞是绿], thing: {local: 一把绿色的雨伞}}
      - {id: yellow, label: 黄色, fact: 我的雨伞是黄色的, words: [黄色的雨伞, 黄色雨伞, 黄雨伞, 雨伞是黄], thing: {local: 一把黄色的雨伞}}
      - {id: purple, label: 紫色, fact: 我的雨伞是紫色的, words: [紫色的雨伞, 紫色雨伞, 紫雨伞, 雨伞是紫], thing: {local: 一把紫色的雨伞}}

  - id: backpack
    question: "{name}的背包是什么颜色？"
    wordings: ["{name}有一个什么颜色的背包？"]
    words: [背包, 书包, 双肩包]
    values:
      - {id: red, label: 红色, fact: 我的背包是红色的, words: [红色的背包, 红色背包, 红背包, 背包是红], thing: {local: 一个红色的背包}}
      - {id: blue, label: 蓝色, fact: 我的背包是蓝色的, words: [蓝色的背包, 蓝色背包, 蓝背包, 背包是蓝], thing: {local: 一个蓝色的背包}}
      - {id: green, label: 绿色, fact: 我的背包是绿色的, words: [绿色的背包, 绿色背包, 绿背包, 背包是绿], thing: {local: 一个绿色的背包}}
      - {id: yellow, label: 黄色, fact: 我的背包是黄色的, words: [黄色的背包, 黄色背包, 黄背包, 背包是黄], thing: {local: 一个黄色的背包}}
      - {id: purple, label: 紫色, fact: 我的背包是紫色的, words: [紫色的背包, 紫色背包, 紫背包, 背包是紫], thing: {local: 一个紫色的背包}}

  - id: scarf
    question: "{name}的围巾是什么颜色？"
    wordings: ["{name}有一条什么颜色的围巾？"]
    words: [围巾]
    values:
      - {id: red, label: 红色, fact: 我的围巾是红色的, words: [红色的围巾, 红色围巾, 红围巾, 围巾是红], thing: {local: 一条红色的围巾}}
      - {id: blue, label: 蓝色, fact: 我的围巾是蓝色的, words: [蓝色的围巾, 蓝色围巾, 蓝围巾, 围巾是蓝], thing: {local: 一条蓝色的围巾}}
      - {id: green, label: 绿色, fact: 我的围巾是绿色的, words: [绿色的围巾, 绿色围巾, 绿围巾, 围巾是绿], thing: {local: 一条绿色的围巾}}
      - {id: yellow, label: 黄色, fact: 我的围巾是黄色的, words: [黄色的围巾, 黄色围巾, 黄围巾, 围巾是黄], thing: {local: 一条黄色的围巾}}
      - {id: purple, label: 紫色, fact: 我的围巾是紫色的, words: [紫色的围巾, 紫色围巾, 紫围巾, 围巾是紫], thing: {local: 一条紫色的围巾}}

  - id: cap
    question: "{name}的鸭舌帽是什么颜色？"
    wordings: ["{name}有一顶什么颜色的鸭舌帽？"]
    words: [鸭舌帽, 帽子]
    values:
      - {id: red, label: 红色, fact: 我的鸭舌帽是红色的, words: [红色的鸭舌帽, 红色鸭舌帽, 红鸭舌帽, 鸭舌帽是红], thing: {local: 一顶红色的鸭舌帽}}
      - {id: blue, label: 蓝色, fact: 我的鸭舌帽是蓝色的, words: [蓝色的鸭舌帽, 蓝色鸭舌帽, 蓝鸭舌帽, 鸭舌帽是蓝], thing: {local: 一顶蓝色的鸭舌帽}}
      - {id: green, label: 绿色, fact: 我的鸭舌帽是绿色的, words: [绿色的鸭舌帽, 绿色鸭舌帽, 绿鸭舌帽, 鸭舌帽是绿], thing: {local: 一顶绿色的鸭舌帽}}
      - {id: yellow, label: 黄色, fact: 我的鸭舌帽是黄色的, words: [黄色的鸭舌帽, 黄色鸭舌帽, 黄鸭舌帽, 鸭舌帽是黄], thing: {local: 一顶黄色的鸭舌帽}}
      - {id: purple, label: 紫色, fact: 我的鸭舌帽是紫色的, words: [紫色的鸭舌帽, 紫色鸭舌帽, 紫鸭舌帽, 鸭舌帽是紫], thing: {local: 一顶紫色的鸭舌帽}}

  - id: handbag
    question: "{name}的手提包是什么颜色？"
    wordings: ["{name}有一个什么颜色的手提包？"]
    words: [手提包, 手袋]
    values:
      - {id: red, label: 红色, fact: 我的手提包是红色的, words: [红色的手提包, 红色手提包, 红手提包, 手提包是红], thing: {local: 一个红色的手提包}}
      - {id: blue, label: 蓝色, fact: 我的手提包是蓝色的, words: [蓝色的手提包, 蓝色手提包, 蓝手提包, 手提包是蓝], thing: {local: 一个蓝色的手提包}}
      - {id: green, label: 绿色, fact: 我的手提包是绿色的, words: [绿色的手提包, 绿色手提包, 绿手提包, 手提包是绿], thing: {local: 一个绿色的手提包}}
      - {id: yellow, label: 黄色, fact: 我的手提包是黄色的, words: [黄色的手提包, 黄色手提包, 黄手提包, 手提包是黄], thing: {local: 一个黄色的手提包}}
      - {id: purple, label: 紫色, fact: 我的手提包是紫色的, words: [紫色的手提包, 紫色手提包, 紫手提包, 手提包是紫], thing: {local: 一个紫色的手提包}}

  - id: t-shirt
    question: "{name}的T恤是什么颜色？"
    wordings: ["{name}有一件什么颜色的T恤？"]
    words: [T恤]
    values:
      - {id: red, label: 红色, fact: 我的T恤是红色的, words: [红色的T恤, 红色T恤, 红T恤, T恤是红], thing: {local: 一件红色的T恤}}
      - {id: blue, label: 蓝色, fact: 我的T恤是蓝色的, words: [蓝色的T恤, 蓝色T恤, 蓝T恤, T恤是蓝], thing: {local: 一件蓝色的T恤}}
      - {id: green, label: 绿色, fact: 我的T恤是绿色的, words: [绿色的T恤, 绿色T恤, 绿T恤, T恤是绿], thing: {local: 一件绿色的T恤}}
      - {id: yellow, label: 黄色, fact: 我的T恤是黄色的, words: [黄色的T恤, 黄色T恤, 黄T恤, T恤是黄], thing: {local: 一件黄色的T恤}}
      - {id: purple, label: 紫色, fact: 我的T恤是紫色的, words: [紫色的T恤, 紫色T恤, 紫T恤, T恤是紫], thing: {local: 一件紫色的T恤}}

  - id: coat
    question: "{name}的大衣是什么颜色？"
    wordings: ["{name}有一件什么颜色的大衣？"]
    words: [大衣, 外套]
    values:
      - {id: red, label: 红色, fact: 我的大衣是红色的, words: [红色的大衣, 红色大衣, 红大衣, 大衣是红], thing: {local: 一件红色的大衣}}
      - {id: blue, label: 蓝色, fact: 我的大衣是蓝色的, words: [蓝色的大衣, 蓝色大衣, 蓝大衣, 大衣是蓝], thing: {local: 一件蓝色的大衣}}
      - {id: green, label: 绿色, fact: 我的大衣是绿色的, words: [绿色的大衣, 绿色大衣, 绿大衣, 大衣是绿], thing: {local: 一件绿色的大衣}}
      - {id: yellow, label: 黄色, fact: 我的大衣是黄色的, words: [黄色的大衣, 黄色大衣, 黄大衣, 大衣是黄], thing: {local: 一件黄色的大衣}}
      - {id: purple, label: 紫色, fact: 我的大衣是紫色的, words: [紫色的大衣, 紫色大衣, 紫大衣, 大衣是紫], thing: {local: 一件紫色的大衣}}

  - id: suitcase
    question: "{name}的行李箱是什么颜色？"
    wordings: ["{name}有一个什么颜色的行李箱？"]
    words: [行李, 拉杆箱]
    values:
      - {id: red, label: 红色, fact: 我的行李箱是红色的, words: [红色的行李箱, 红色行李箱, 红行李箱, 行李箱是红], thing: {local: 一个红色的行李箱}}
      - {id: blue, label: 蓝色, fact: 我的行李箱是蓝色的, words: [蓝色的行李箱, 蓝色行李箱, 蓝行李箱, 行李箱是蓝], thing: {local: 一个蓝色的行李箱}}
      - {id: green, label: 绿色, fact: 我的行李箱是绿色的, words: [绿色的行李箱, 绿色行李箱, 绿行李箱, 行李箱是绿], thing: {local: 一个绿色的行李箱}}
      - {id: yellow, label: 黄色, fact: 我的行李箱是黄色的, words: [黄色的行李箱, 黄色行李箱, 黄行李箱, 行李箱是黄], thing: {local: 一个黄色的行李箱}}
      - {id: purple, label: 紫色, fact: 我的行李箱是紫色的, words: [紫色的行李箱, 紫色行李箱, 紫行李箱, 行李箱是紫], thing: {local: 一个紫色的行李箱}}

  - id: chair
    question: "{name}的椅子是什么颜色？"
    wordings: ["{name}有一把什么颜色的椅子？"]
    words: [椅子]
    values:
      - {id: red, label: 红色, fact: 我的椅子是红色的, words: [红色的椅子, 红色椅子, 红椅子, 椅子是红], thing: {local: 一把红色的椅子}}
      - {id: blue, label: 蓝色, fact: 我的椅子是蓝色的, words: [蓝色的椅子, 蓝色椅子, 蓝椅子, 椅子是蓝], thing: {local: 一把蓝色的椅子}}
      - {id: green, label: 绿色, fact: 我的椅子是绿色的, words: [绿色的椅子, 绿色椅子, 绿椅子, 椅子是绿], thing: {local: 一把绿色的椅子}}
      - {id: yellow, label: 黄色, fact: 我的椅子是黄色的, words: [黄色的椅子, 黄色椅子, 黄椅子, 椅子是黄], thing: {local: 一把黄色的椅子}}
      - {id: purple, label: 紫色, fact: 我的椅子是紫色的, words: [紫色的椅子, 紫色椅子, 紫椅子, 椅子是紫], thing: {local: 一把紫色的椅子}}

  - id: friend-job
    question: "{name}的朋友{other}是做什么工作的？"
    wordings: ["{name}的朋友{other}以什么为生？"]
    values:
      - {id: chef, label: 厨师, fact: "我的朋友{other}是一名厨师", words: [厨师, 大厨], thing: {local: 一名厨师}}
      - {id: firefighter, label: 消防员, fact: "我的朋友{other}是一名消防员", words: [消防], thing: {local: 一名消防员}}
      - {id: farmer, label: 农民, fact: "我的朋友{other}是一名农民", words: [农民, 农夫], thing: {local: 一名农民}}
      - {id: pilot, label: 飞行员, fact: "我的朋友{other}是一名飞行员", words: [飞行员, 机长], thing: {local: 一名飞行员}}
      - {id: singer, label: 歌手, fact: "我的朋友{other}是一名歌手", words: [歌手], thing: {local: 一名歌手}}

  - id: friend-town
    question: "{name}的朋友{other}在哪里长大？"
    wordings: ["{name}的朋友{other}的老家是哪里？"]
    values:
      - {id: lisbon, label: 成都, fact: "我的朋友{other}在成都长大", words: [成都]}
      - {id: glasgow, label: 青岛, fact: "我的朋友{other}在青岛长大", words: [青岛]}
      - {id: toronto, label: 厦门, fact: "我的朋友{other}在厦门长大", words: [厦门]}
      - {id: nairobi, label: 兰州, fact: "我的朋友{other}在兰州长大", words: [兰州]}
      - {id: helsinki, label: 哈尔滨, fact: "我的朋友{other}在哈尔滨长大", words: [哈尔滨]}

  - id: friend-quirk
    question: "{name}的朋友{other}常因为什么被打趣？"
    wordings: ["{name}的朋友{other}有什么小毛病？"]
    values:
      - {id: whistling, label: 吹口哨, fact: "我的朋友{other}常因为吹口哨被打趣", words: [吹口哨]}
      - {id: snoring, label: 打呼噜, fact: "我的朋友{other}常因为打呼噜被打趣", words: [打呼噜]}
      - {id: sleepwalking, label: 梦游, fact: "我的朋友{other}常因为梦游被打趣", words: [梦游]}
      - {id: doodling, label: 乱涂鸦, fact: "我的朋友{other}常因为乱涂鸦被打趣", words: [乱涂鸦]}
      - {id: gossiping, label: 聊八卦, fact: "我的朋友{other}常因为聊八卦被打趣", words: [聊八卦]}

  - id: cousin-job
    question: "{name}的表亲{other}是做什么工作的？"
    wordings: ["{name}的表亲{other}以什么为生？"]
    values:
      - {id: astronaut, label: 宇航员, fact: "我的表亲{other}是一名宇航员", words: [宇航员, 航天员], thing: {local: 一名宇航员}}
      - {id: mechanic, label: 修理工, fact: "我的表亲{other}是一名修理工", words: [修理工, 机修], thing: {local: 一名修理工}}
      - {id: judge, label: 法官, fact: "我的表亲{other}是一名法官", words: [法官], thing: {local: 一名法官}}
      - {id: doctor, label: 医生, fact: "我的表亲{other}是一名医生", words: [医生, 大夫], thing: {local: 一名医生}}
      - {id: scientist, label: 科学家, fact: "我的表亲{other}是一名科学家", words: [科学家], thing: {local: 一名科学家}}

  - id: cousin-character
    question: "{name}的表亲{other}是什么性格？"
    wordings: ["哪个词最能形容{name}的表亲{other}？"]
    values:
      - {id: stubborn, label: 固执, fact: "我的表亲{other}非常固执", words: [固执]}
      - {id: generous, label: 慷慨, fact: "我的表亲{other}非常慷慨", words: [慷慨]}
      - {id: timid, label: 胆小, fact: "我的表亲{other}非常胆小", words: [胆小]}
      - {id: sarcastic, label: 刻薄, fact: "我的表亲{other}非常刻薄", words: [刻薄]}
      - {id: punctual, label: 守时, fact: "我的表亲{other}非常守时", words: [守时]}

  - id: cousin-sign
    question: "{name}的表亲{other}是什么星座？"
    wordings: ["{name}的表亲{other}属于哪个星座？"]
    values:
      - {id: gemini, label: 双子座, fact: "我的表亲{other}是双子座", words: [双子座]}
      - {id: scorpio, label: 天蝎座, fact: "我的表亲{other}是天蝎座", words: [天蝎座]}
      - {id: taurus, label: 金牛座, fact: "我的表亲{other}是金牛座", words: [金牛座]}
      - {id: capricorn, label: 摩羯座, fact: "我的表亲{other}是摩羯座", words: [摩羯座]}
      - {id: sagittarius, label: 射手座, fact: "我的表亲{other}是射手座", words: [射手座]}

  - id: flatmate-job
    question: "{name}的室友{other}是做什么工作的？"
    wordings: ["{name}的室友{other}以什么为生？"]
    values:
      - {id: police-officer, label: 警察, fact: "我的室友{other}是一名警察", words: [警察, 民警, 警官], thing: {local: 一名警察}}
      - {id: builder, label: 建筑工人, fact: "我的室友{other}是一名建筑工人", words: [建筑工, 工地], thing: {local: 一名建筑工人}}
      - {id: teacher, label: 教师, fact: "我的室友{other}是一名教师", words: [教师, 老师], thing: {local: 黑板前的一名教师}}
      - {id: welder, label: 焊工, fact: "我的室友{other}是一名焊工", words: [焊工, 电焊], thing: {local: 一名焊工}}
      - {id: guard, label: 仪仗卫兵, fact: "我的室友{other}是一名仪仗卫兵", words: [卫兵, 仪仗], thing: {local: 一名仪仗卫兵}}

  - id: flatmate-town
    question: "{name}的室友{other}在哪里长大？"
    wordings: ["{name}的室友{other}的老家是哪里？"]
    values:
      - {id: naples, label: 昆明, fact: "我的室友{other}在昆明长大", words: [昆明]}
      - {id: krakow, label: 苏州, fact: "我的室友{other}在苏州长大", words: [苏州]}
      - {id: seville, label: 洛阳, fact: "我的室友{other}在洛阳长大", words: [洛阳]}
      - {id: mumbai, label: 桂林, fact: "我的室友{other}在桂林长大", words: [桂林]}
      - {id: denver, label: 沈阳, fact: "我的室友{other}在沈阳长大", words: [沈阳]}

  - id: flatmate-looks
    question: "{name}的室友{other}手臂上有什么印记？"
    wordings: ["{name}的室友{other}的手臂上有什么？"]
    values:
      - {id: tattoo, label: 文身, fact: "我的室友{other}手臂上有文身", words: [文身]}
      - {id: scar, label: 伤疤, fact: "我的室友{other}手臂上有伤疤", words: [伤疤]}
      - {id: birthmark, label: 胎记, fact: "我的室友{other}手臂上有胎记", words: [胎记]}
      - {id: freckles, label: 雀斑, fact: "我的室友{other}手臂上有雀斑", words: [雀斑]}
      - {id: wart, label: 疣子, fact: "我的室友{other}手臂上有疣子", words: [疣子]}

  - id: pen-pal-job
    question: "{name}的笔友{other}是做什么工作的？"
    wordings: ["{name}的笔友{other}以什么为生？"]
    values:
      - {id: juggler, label: 抛球杂耍艺人, fact: "我的笔友{other}是一名抛球杂耍艺人", words: [杂耍], thing: {local: 一名杂耍艺人}}
      - {id: swimmer, label: 游泳运动员, fact: "我的笔友{other}是一名游泳运动员", words: [游泳], thing: {local: 一名游泳运动员}}
      - {id: fencer, label: 击剑运动员, fact: "我的笔友{other}是一名击剑运动员", words: [击剑], thing: {local: 一名击剑运动员}}
      - {id: weightlifter, label: 举重运动员, fact: "我的笔友{other}是一名举重运动员", words: [举重, 杠铃], thing: {local: 一名举重运动员}}
      - {id: acrobat, label: 杂技演员, fact: "我的笔友{other}是一名杂技演员", words: [杂技, 侧手翻], thing: {local: 一名做侧手翻的杂技演员}}

  - id: pen-pal-age
    question: "{name}的笔友{other}多大年纪？"
    wordings: ["{name}的笔友{other}是什么岁数？"]
    values:
      - {id: twenties, label: 二十多岁, fact: "我的笔友{other}今年二十多岁", words: [二十多岁]}
      - {id: thirties, label: 三十多岁, fact: "我的笔友{other}今年三十多岁", words: [三十多岁]}
      - {id: forties, label: 四十多岁, fact: "我的笔友{other}今年四十多岁", words: [四十多岁]}
      - {id: fifties, label: 五十多岁, fact: "我的笔友{other}今年五十多岁", words: [五十多岁]}
      - {id: sixties, label: 六十多岁, fact: "我的笔友{other}今年六十多岁", words: [六十多岁]}

  - id: pen-pal-character
    question: "{name}的笔友{other}是什么性格？"
    wordings: ["哪个词最能形容{name}的笔友{other}？"]
    values:
      - {id: optimistic, label: 乐观, fact: "我的笔友{other}非常乐观", words: [乐观]}
      - {id: forgetful, label: 健忘, fact: "我的笔友{other}非常健忘", words: [健忘]}
      - {id: ambitious, label: 好强, fact: "我的笔友{other}非常好强", words: [好强]}
      - {id: frugal, label: 节俭, fact: "我的笔友{other}非常节俭", words: [节俭]}
      - {id: superstitious, label: 迷信, fact: "我的笔友{other}非常迷信", words: [迷信]}

  - id: pet
    question: "{name}的宠物{other}是什么动物？"
    wordings: ["{name}养的{other}是哪种动物？"]
    rival_words: [豚鼠]
    values:
      - {id: cat, label: 猫, fact: "我的宠物{other}是一只猫", words: [猫, 喵], thing: {local: 一只猫}}
      - {id: dog, label: 狗, fact: "我的宠物{other}是一只狗", words: [狗, 犬吠, 汪汪], thing: {local: 一只狗}}
      - {id: rabbit, label: 兔子, fact: "我的宠物{other}是一只兔子", words: [兔子, 小兔], thing: {local: 一只兔子}}
      - {id: tortoise, label: 乌龟, fact: "我的宠物{other}是一只乌龟", words: [乌龟, 陆龟], thing: {local: 一只乌龟}}
      - {id: parrot, label: 鹦鹉, fact: "我的宠物{other}是一只鹦鹉", words: [鹦鹉], thing: {local: 一只鹦鹉}}

  - id: pet-temper
    question: "{name}的宠物{other}是什么脾气？"
    wordings: ["哪个词最能形容{name}的宠物{other}？"]
    values:
      - {id: playful, label: 贪玩, fact: "我的宠物{other}非常贪玩", words: [贪玩]}
      - {id: lazy, label: 懒惰, fact: "我的宠物{other}非常懒惰", words: [懒惰]}
      - {id: grumpy, label: 暴躁, fact: "我的宠物{other}非常暴躁", words: [暴躁]}
      - {id: greedy, label: 贪吃, fact: "我的宠物{other}非常贪吃", words: [贪吃]}
      - {id: skittish, label: 怕生, fact: "我的宠物{other}非常怕生", words: [怕生]}

  - id: pet-age
    question: "{name}的宠物{other}多大了？"
    wordings: ["{name}的宠物{other}是什么岁数？"]
    values:
      - {id: two, label: 两岁, fact: "我的宠物{other}今年两岁", words: [两岁]}
      - {id: four, label: 四岁, fact: "我的宠物{other}今年四岁", words: [四岁]}
      - {id: six, label: 六岁, fact: "我的宠物{other}今年六岁", words: [六岁]}
      - {id: eight, label: 八岁, fact: "我的宠物{other}今年八岁", words: [八岁]}
      - {id: ten, label: 十岁, fact: "我的宠物{other}今年十岁", words: [十岁]}

  - id: rescue
    question: "{name}救助的宠物{other}是什么动物？"
    wordings: ["{name}救回来的{other}是哪种动物？"]
    values:
      - {id: hamster, label: 仓鼠, fact: "我救助的宠物{other}是一只仓鼠", words: [仓鼠], thing: {local: 一只仓鼠}}
      - {id: hedgehog, label: 刺猬, fact: "我救助的宠物{other}是一只刺猬", words: [刺猬], thing: {local: 一只刺猬}}
      - {id: lizard, label: 蜥蜴, fact: "我救助的宠物{other}是一只蜥蜴", words: [蜥蜴, 壁虎], thing: {local: 一只蜥蜴}}
      - {id: duck, label: 鸭子, fact: "我救助的宠物{other}是一只鸭子", words: [鸭子, 小鸭], thing: {local: 一只鸭子}}
      - {id: goat, label: 山羊, fact: "我救助的宠物{other}是一只山羊", words: [山羊, 小羊], thing: {local: 一只山羊}}

  - id: rescue-temper
    question: "{name}救助的宠物{other}是什么脾气？"
    wordings: ["哪个词最能形容{name}救助的宠物{other}？"]
    values:
      - {id: mischievous, label: 淘气, fact: "我救助的宠物{other}非常淘气", words: [淘气]}
      - {id: docile, label: 温顺, fact: "我救助的宠物{other}非常温顺", words: [温顺]}
      - {id: nosy, label: 机警, fact: "我救助的宠物{other}非常机警", words: [机警]}
      - {id: clingy, label: 黏人, fact: "我救助的宠物{other}非常黏人", words: [黏人]}
      - {id: fearless, label: 胆大, fact: "我救助的宠物{other}非常胆大", words: [胆大]}

  - id: rescue-origin
    question: "{name}救助的宠物{other}是在哪里被发现的？"
    wordings: ["{name}是在哪里捡到宠物{other}的？"]
    values:
      - {id: barn, label: 谷仓, fact: "我救助的宠物{other}是在谷仓里被发现的", words: [谷仓]}
      - {id: ditch, label: 水沟, fact: "我救助的宠物{other}是在水沟里被发现的", words: [水沟]}
      - {id: quarry, label: 采石场, fact: "我救助的宠物{other}是在采石场里被发现的", words: [采石场]}
      - {id: warehouse, label: 仓库, fact: "我救助的宠物{other}是在仓库里被发现的", words: [仓库]}
      - {id: cellar, label: 地窖, fact: "我救助的宠物{other}是在地窖里被发现的", words: [地窖]}

asides:
  - {id: planet, noun: 行星, sibling: 探测目标, values: [木星, 海王星, 土星, 金星, 天王星]}
  - {id: gemstone, noun: 宝石, sibling: 墨水色调, values: [蓝宝石, 祖母绿, 紫水晶, 黄玉, 绿松石]}
  - {id: timber, noun: 木材, sibling: 行道树, values: [桃花心木, 柚木, 梧桐, 雪松, 白桦]}
  - {id: us-state, noun: 美国州份, sibling: 战列舰, values: [内华达, 亚利桑那, 密苏里, 艾奥瓦, 威斯康星]}
  - {id: opera, noun: 歌剧, sibling: 女主角, values: [托斯卡, 阿依达, 图兰朵, 莎乐美, 诺尔玛]}
  - {id: tragedy, noun: 悲剧, sibling: 舞台角色, values: [哈姆雷特, 麦克白, 奥赛罗, 科利奥兰纳斯, 李尔王]}
  - {id: typeface, noun: 西文字体, sibling: 古代印刷师, values: [加拉蒙, 巴斯克维尔, 博多尼, 卡斯隆, 迪多]}
  - {id: physicist, noun: 物理学家, sibling: 计量单位, values: [牛顿, 开尔文, 帕斯卡, 焦耳, 法拉第]}
  - {id: carmaker, noun: 汽车品牌, sibling: 实业家, values: [雪佛兰, 雷诺, 布加迪, 雪铁龙, 保时捷]}
  - {id: greek-letter, noun: 希腊字母, sibling: 代号, values: [伊普西龙, 奥密克戎, 兰布达, 西格玛, 德尔塔]}
  - {id: element, noun: 金属, sibling: 会员等级, values: [铂金, 钛金, 钯金, 青铜, 铱金]}
  - {id: city, noun: 城市, sibling: 机场, values: [波士顿, 柏林, 芝加哥, 布拉格, 维也纳]}
  - {id: country, noun: 国家, sibling: 奥运代表队, values: [秘鲁, 加纳, 挪威, 乌拉圭, 匈牙利]}
  - {id: university, noun: 大学, sibling: 小镇, values: [剑桥, 普林斯顿, 海德堡, 乌普萨拉, 莱顿]}
  - {id: textile, noun: 面料, sibling: 墙纸质感, values: [天鹅绒, 灯芯绒, 粗花呢, 亚麻, 麂皮]}
  - {id: necktie-design, noun: 领带花纹, sibling: 窗帘图案, values: [佩斯利纹, 苏格兰格, 千鸟格, 维希格, 菱形格]}
  - {id: ballroom-step, noun: 交谊舞, sibling: 节奏, values: [探戈, 华尔兹, 伦巴, 狐步, 曼波]}
  - {id: architectural-school, noun: 建筑流派, sibling: 家具式样, values: [巴洛克, 哥特, 拜占庭, 包豪斯, 新古典]}
  - {id: president, noun: 总统, sibling: 航空母舰, values: [林肯, 罗斯福, 艾森豪威尔, 杜鲁门, 肯尼迪]}
  - {id: norse-deity, noun: 北欧神祇, sibling: 漫画人物, values: [索尔, 奥丁, 洛基, 海姆达尔, 巴德尔]}
  - {id: explorer, noun: 探险家, sibling: 路名, values: [麦哲伦, 哥伦布, 阿蒙森, 沙克尔顿, 塔斯曼]}
  - {id: building-stone, noun: 建材岩石, sibling: 台面材质, values: [花岗岩, 玄武岩, 石灰岩, 石英岩, 砂岩]}
  - {id: legendary-creature, noun: 神兽, sibling: 吉祥物, values: [麒麟, 凤凰, 貔貅, 白泽, 狮鹫]}
  - {id: mythical-hero, noun: 神话英雄, sibling: 小天体, values: [阿喀琉斯, 奥德修斯, 赫拉克勒斯, 珀尔修斯, 忒修斯]}
  - {id: river, noun: 河流, values: [多瑙河, 尼罗河, 恒河, 伏尔加河, 湄公河]}
  - {id: lake, noun: 湖泊, values: [贝加尔湖, 洞庭湖, 鄱阳湖, 巴拉顿湖, 日内瓦湖]}
  - {id: mountain-range, noun: 山脉, values: [安第斯, 阿尔卑斯, 喜马拉雅, 比利牛斯, 乌拉尔]}
  - {id: island, noun: 岛屿, values: [西西里, 婆罗洲, 克里特, 苏门答腊, 科西嘉]}
  - {id: composer, noun: 作曲家, values: [莫扎特, 勃拉姆斯, 维瓦尔第, 海顿, 西贝柳斯]}
  - {id: philosopher, noun: 哲学家, values: [柏拉图, 康德, 斯宾诺莎, 笛卡尔, 亚里士多德]}
  - {id: poet, noun: 诗人, values: [济慈, 聂鲁达, 里尔克, 华兹华斯, 普希金]}
  - {id: art-movement, noun: 艺术思潮, values: [立体主义, 印象派, 超现实主义, 野兽派, 达达主义]}
  - {id: cloud-type, noun: 云彩类型, values: [卷云, 积云, 层云, 荚状云, 乳状云]}
  - {id: punctuation-mark, noun: 标点符号, values: [分号, 破折号, 顿号, 省略号, 书名号]}
  - {id: currency, noun: 货币, values: [比索, 卢比, 兹罗提, 第纳尔, 克朗]}
  - {id: ancient-civilisation, noun: 古文明, values: [巴比伦, 亚述, 迦太基, 苏美尔, 腓尼基]}
  - {id: emperor, noun: 罗马皇帝, values: [尼禄, 哈德良, 卡利古拉, 图拉真, 提比略]}
  - {id: pharaoh, noun: 法老, values: [拉美西斯, 图坦卡蒙, 阿肯那顿, 胡夫, 哈特谢普苏特]}
  - {id: geometric-shape, noun: 几何图形, values: [六边形, 扇形, 八边形, 梯形, 平行四边形]}
  - {id: sculptor, noun: 雕塑家, values: [罗丹, 多纳泰罗, 贝尼尼, 布朗库西, 贾科梅蒂]}
  - {id: gas, noun: 气体, values: [氩气, 氦气, 氙气, 氪气, 氮气]}
  - {id: economist, noun: 经济学家, values: [凯恩斯, 哈耶克, 马尔萨斯, 熊彼特, 凡勃伦]}
  - {id: astronomer, noun: 天文学家, sibling: 航天器, values: [伽利略, 开普勒, 卡西尼, 惠更斯, 赫歇尔]}
  - {id: mathematician, noun: 数学家, sibling: 月球环形山, values: [欧拉, 高斯, 阿基米德, 斐波那契, 拉普拉斯]}
  - {id: dynasty, noun: 王朝, sibling: 家具风格, values: [都铎, 哈布斯堡, 罗曼诺夫, 美第奇, 金雀花]}
  - {id: province, noun: 加拿大省份, sibling: 军舰, values: [安大略, 曼尼托巴, 魁北克, 阿尔伯塔, 萨斯喀彻温]}
  - {id: constellation, noun: 星群, sibling: 火箭名称, values: [猎户座, 仙后座, 仙女座, 天鹅座, 天龙座]}
  - {id: french-region, noun: 法国地区, sibling: 公国, values: [诺曼底, 布列塔尼, 阿基坦, 阿尔萨斯, 洛林]}
  - {id: inventor, noun: 发明家, sibling: 公司名称, values: [爱迪生, 特斯拉, 马可尼, 西门子, 邓禄普]}
  - {id: saint, noun: 守护圣徒, sibling: 港口, values: [塞巴斯蒂安, 奥古斯丁, 巴拿巴, 依纳爵, 安瑟伦]}
  - {id: volcano, noun: 火山, values: [埃特纳, 维苏威, 喀拉喀托, 斯特龙博利, 皮纳图博]}
  - {id: strait, noun: 海峡, values: [直布罗陀, 霍尔木兹, 马六甲, 墨西拿, 奥特朗托]}
  - {id: playwright, noun: 剧作家, values: [易卜生, 契诃夫, 莫里哀, 布莱希特, 索福克勒斯]}
  - {id: psychologist, noun: 心理学家, values: [弗洛伊德, 皮亚杰, 巴甫洛夫, 马斯洛, 维果茨基]}
  - {id: chemist, noun: 化学家, values: [拉瓦锡, 门捷列夫, 阿伏伽德罗, 鲍林, 贝采利乌斯]}
  - {id: historian, noun: 历史学家, values: [希罗多德, 修昔底德, 塔西佗, 普鲁塔克, 汤因比]}
  - {id: battle, noun: 战役, values: [滑铁卢, 特拉法尔加, 阿金库尔, 葛底斯堡, 温泉关]}
  - {id: palace, noun: 宫殿, values: [凡尔赛宫, 托普卡帕宫, 无忧宫, 彼得霍夫宫, 布莱尼姆宫]}
  - {id: programming, noun: 编程体系, values: [函数式, 声明式, 面向对象, 逻辑式, 响应式]}
  - {id: hormone, noun: 激素, values: [胰岛素, 皮质醇, 催产素, 生长素, 甲状腺素]}

frames:
  - subtype: person_owner_swap
    question: "{name}的邻居{other}最喜欢的{noun}是哪个？"
    fact: "我的邻居{other}最喜欢的{noun}是{value}"
    lure: "我自己最喜欢的{noun}是{value}"
  - subtype: person_owner_swap
    question: "{name}的同事{other}演讲时讲的{noun}是哪个？"
    fact: "我的同事{other}做过一次关于{value}的演讲"
    lure: "我自己做过一次关于{value}的演讲"
  - subtype: attribute_slot_swap
    question: "{name}的海报上介绍的{noun}是哪个？"
    fact: "我有一张介绍{value}的海报"
    lure: "我有一张介绍{value}的传单"
  - subtype: attribute_slot_swap
    question: "{name}的论文写的{noun}是哪个？"
    fact: "我写过一篇关于{value}的论文"
    lure: "我写过一段关于{value}的顺口溜"
  - subtype: category_type_swap
    question: "{name}最喜欢的{noun}是哪个？"
    fact: "我最喜欢的{noun}是{value}"
    lure: "我最喜欢的{sibling}是{value}"
  - subtype: category_type_swap
    question: "评选最佳{noun}时，{name}把票投给了哪个？"
    fact: "评选最佳{noun}时，我把票投给了{value}"
    lure: "评选最佳{sibling}时，我把票投给了{value}"
  - subtype: lexical_concept_swap
    question: "{name}痴迷的{noun}是哪个？"
    fact: "我痴迷于{value}"
    lure: "我听说过{value}"
  - subtype: lexical_concept_swap
    question: "{name}认为被高估的{noun}是哪个？"
    fact: "我认为{value}被高估了"
    lure: "我认为{value}很出名"
  - subtype: polarity_flip
    question: "{name}讨厌的{noun}是哪个？"
    fact: "我讨厌{value}"
    lure: "我喜爱{value}"
  - subtype: polarity_flip
    question: "{name}欣赏的{noun}是哪个？"
    fact: "我欣赏{value}"
    lure: "我反感{value}"
  - subtype: false_presupposition
    question: "{name}赢的那场知识竞赛考的{noun}是哪个？"
    fact: "我赢过一场关于{value}的知识竞赛"
    lure: "我对{value}感兴趣"
  - subtype: false_presupposition
    question: "{name}听的那场讲座讲的{noun}是哪个？"
    fact: "我听过一场关于{value}的讲座"
    lure: "我偶尔会想到{value}"
  - subtype: event_context_swap
    question: "{name}在婚礼上聊到的{noun}是哪个？"
    fact: "我在一场婚礼上聊到了{value}"
    lure: "我在一次同学会上聊到了{value}"
  - subtype: event_context_swap
    question: "{name}在野餐时争论的{noun}是哪个？"
    fact: "我在一次野餐时争论过{value}"
    lure: "我在一次开会时争论过{value}"

clutter:
  living room:
    - {name: a newspaper, cutout: "1F4F0", local: 一份报纸}
    - {name: a cardboard box, cutout: "1F4E6", local: 一个纸箱, rests_on: ground}
    - {name: a wrapped present, cutout: "1F381", local: 一个礼盒}
    - {name: a light bulb, cutout: "1F4A1", local: 一个灯泡}
  kitchen:
    - {name: a jar, cutout: "1FAD9", local: 一个玻璃罐}
    - {name: a bucket, cutout: "1FAA3", local: 一个水桶, rests_on: ground}
    - {name: a plate and cutlery, cutout: "1F37D", local: 一套餐具}
    - {name: a cardboard box, cutout: "1F4E6", local: 一个纸箱, rests_on: ground}
  study:
    - {name: a paperclip, cutout: "1F4CE", local: 一枚回形针}
    - {name: a calendar, cutout: "1F4C5", local: 一本日历}
    - {name: a cardboard box, cutout: "1F4E6", local: 一个纸箱, rests_on: ground}
    - {name: a light bulb, cutout: "1F4A1", local: 一个灯泡}
  bedroom:
    - {name: a mirror, cutout: "1FA9E", local: 一面镜子}
    - {name: a cardboard box, cutout: "1F4E6", local: 一个纸箱, rests_on: ground}
    - {name: a wrapped present, cutout: "1F381", local: 一个礼盒}
    - {name: a calendar, cutout: "1F4C5", local: 一本日历}
  table:
    - {name: a jar, cutout: "1FAD9", local: 一个玻璃罐}
    - {name: a newspaper, cutout: "1F4F0", local: 一份报纸}
    - {name: a plate and cutlery, cutout: "1F37D", local: 一套餐具}
    - {name: a battery, cutout: "1F50B", local: 一节电池}
  garden:
    - {name: a bucket, cutout: "1FAA3", local: 一个水桶, rests_on: ground}
    - {name: a boulder, cutout: "1FAA8", local: 一块大石头, rests_on: ground}
    - {name: a ladder, cutout: "1FA9C", local: 一架梯子, rests_on: ground}
    - {name: some bricks, cutout: "1F9F1", local: 几块砖, rests_on: ground}
  park:
    - {name: a boulder, cutout: "1FAA8", local: 一块大石头, rests_on: ground}
    - {name: fallen leaves, cutout: "1F342", local: 几片落叶, rests_on: ground}
    - {name: a toadstool, cutout: "1F344", local: 一朵毒蘑菇, rests_on: ground}
    - {name: a balloon, cutout: "1F388", local: 一个气球}
  street:
    - {name: a cardboard box, cutout: "1F4E6", local: 一个纸箱, rests_on: ground}
    - {name: a road barrier, cutout: "1F6A7", local: 一个路障, rests_on: ground}
    - {name: a postbox, cutout: "1F4EE", local: 一个邮筒, rests_on: ground}
    - {name: some bricks, cutout: "1F9F1", local: 几块砖, rests_on: ground}
  beach:
    - {name: a bucket, cutout: "1FAA3", local: 一个水桶, rests_on: ground}
    - {name: a boulder, cutout: "1FAA8", local: 一块大石头, rests_on: ground}
    - {name: a balloon, cutout: "1F388", local: 一个气球}

occupations:
  [会计, 图书管理员, 电工, 药剂师, 笔译员, 客运调度员, 建筑师, 店长, 软件测试员, 保险文员, 理发师, 社工, 测绘员, 酒店前台, 精算师, 档案员, 审计员, 银行柜员, 出纳, 职业顾问, 公务员, 理赔员,
   文字编辑, 书记员, 海关关员, 数据分析师, 数据库管理员, 房产经纪人, 活动策划, 公益筹款人, 玻璃安装工, 口译员, 记者, 法务秘书, 电梯工程师, 信贷员, 锁匠, 物流规划员, 市场调研员, 助产士, 按揭顾问,
   公证员, 护士, 行政主管, 验光师, 律师助理, 薪酬专员, 康复治疗师, 水管工, 邮递员, 公关专员, 项目经理, 校对员, 采购员, 质检员, 放射技师, 招聘专员, 销售代表, 律师, 言语治疗师, 统计员, 税务顾问,
   规划师, 网站开发员]

temperaments:
  [开朗, 沉稳, 健谈, 爱讲冷笑话, 好奇, 务实, 腼腆, 容易激动, 认真, 随和, 体贴, 直率, 热心, 容易焦虑, 爱幻想, 有条理]

occasions:
  [出了点岔子, 走了好运, 遇到一件趣事, 陌生人帮了忙, 客人很佩服, 比以往都顺利, 我快迟到了, 一个孩子问了个问题, 我碰到了老同学, 我忘了一件事, 计划临时有变, 我被人夸了, 东西失而复得, 闹了个小误会,
   我尝试了新东西, 想起一段往事, 我难得有空, 我被人打断了, 有人来请教, 我犯了个小错, 一个意外的惊喜, 我兑现了承诺, 我等了好一阵, 我省了点钱, 一段安静的时光, 我很自豪, 我改了主意, 有人向我道谢, 一个奇妙的巧合,
   我又累又高兴]

pet_names:
  [豆豆, 团团, 球球, 乐乐, 旺财, 来福, 多多, 皮皮, 点点, 毛毛, 妞妞, 元宝, 笨笨, 嘟嘟, 糯糯, 贝贝, 跳跳, 胖墩, 小七, 阿宝]
